import 'dart:math';
import 'dart:ui';

import 'package:flame/components.dart';
import 'package:flame_cellbake/flame_cellbake.dart';

/// The player. Its position is its feet.
class Walker extends PositionComponent {
  Walker(this.map) : super(size: Vector2(16, 28), anchor: Anchor.bottomCenter);

  static const _pixelsPerSecond = 150.0;

  /// Shorter than the feet are wide, so that no step jumps a wall.
  static const _longestStep = 5.0;

  final CellbakeComponent map;

  /// From the keys, unless there is a [goal] from a tap.
  final heading = Vector2.zero();
  Vector2? goal;

  @override
  void update(double dt) {
    final way = goal == null ? heading : goal! - position;
    if (way.length < 1) return;
    final ground = map.zonesAt(position).map((zone) => zone.properties.getValue<double>('speed')).nonNulls;
    final step = way.normalized() * min(_pixelsPerSecond * (ground.firstOrNull ?? 1) * dt, _longestStep);
    if (goal != null && step.length > way.length) step.length = way.length;
    // Turning aside lets the walker slide along a wall.
    for (final turn in [0.0, 0.6, -0.6, 1.1, -1.1]) {
      final next = position + (step.clone()..rotate(turn)) * cos(turn);
      if (_canStandAt(next)) return position.setFrom(next);
    }
  }

  bool _canStandAt(Vector2 point) {
    final feet = _feetAt(point);
    // A wall that was switched on under the walker must not hold it fast.
    final standsIn = map.wallsTouching(_feetAt(position));
    return map.hasObjectsUnder(feet) && map.wallsTouching(feet).every(standsIn.contains);
  }

  Rect _feetAt(Vector2 point) => Rect.fromCenter(center: Offset(point.x, point.y), width: 10, height: 6);

  @override
  void render(Canvas canvas) => canvas
    ..drawOval(const Rect.fromLTWH(0, 24, 16, 7), Paint()..color = const Color(0x50000000))
    ..drawRRect(RRect.fromLTRBXY(1, 11, 15, 28, 4, 4), Paint()..color = const Color(0xffc8382e))
    ..drawCircle(const Offset(8, 6), 6, Paint()..color = const Color(0xfff6d2a2));
}
