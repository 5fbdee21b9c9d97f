import 'dart:ui';

import 'package:flame/components.dart';
import 'package:flame_cellbake/flame_cellbake.dart';

import 'main.dart';

/// Opens when the walker comes near, and is still open when it wakes again.
class Chest extends EntityComponent with HasGameReference<IslandGame> {
  Chest(super.entity);

  @override
  void update(double dt) {
    if (game.walker.position.distanceTo(center) < 32) game.openedChests.add(entity.id);
  }

  @override
  void render(Canvas canvas) {
    super.render(canvas);
    if (!game.openedChests.contains(entity.id)) return;
    canvas
      ..drawRect(const Rect.fromLTWH(4, -2, 28, 10), Paint()..color = const Color(0xff8a5a32))
      ..drawRect(const Rect.fromLTWH(4, 8, 28, 8), Paint()..color = const Color(0xff2b1a12))
      ..drawRect(const Rect.fromLTWH(8, 11, 20, 5), Paint()..color = const Color(0xffffd34d));
  }
}
