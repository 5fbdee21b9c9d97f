import 'package:flame/extensions.dart';

import '../core/geometry.dart';
import '../core/manifest.dart';
import '../core/objects.dart';

/// The reader imports nothing of Flutter, so its positions are `dart:math` points.
extension VecToFlame on Vec {
  Vector2 toVector2() => Vector2(x, y);
  Offset toOffset() => Offset(x, y);
}

extension MapObjectPlace on MapObject {
  /// The top-left corner, also of a tile object.
  Vector2 get position => box.topLeft.toVector2();
  Vector2 get size => Vector2(box.width, box.height);
  Vector2 get center => box.center.toVector2();
}

extension EntityEntryPlace on EntityEntry {
  /// The top-left corner, also of a tile object.
  Vector2 get position => box.topLeft.toVector2();
  Vector2 get size => Vector2(box.width, box.height);
  Vector2 get center => box.center.toVector2();
}

Vec vecOf(Vector2 vector) => Vec(vector.x, vector.y);
Box boxOf(Rect rect) => Box(rect.left, rect.top, rect.width, rect.height);
