import 'dart:math';
import 'dart:ui';

import 'package:flame/camera.dart';
import 'package:flame/components.dart';

/// A second camera, which shows all of [bounds] in a corner of the screen.
class Minimap extends CameraComponent {
  Minimap(World world, Rect bounds) : super(world: world, viewport: FixedSizeViewport(_side, _side)) {
    viewport.position = Vector2.all(8);
    viewfinder
      ..position = Vector2(bounds.center.dx, bounds.center.dy)
      ..zoom = _side / max(bounds.width, bounds.height);
  }

  static const _side = 160.0;
}
