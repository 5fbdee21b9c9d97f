import 'dart:ui';

import 'package:flame/components.dart';
import 'package:flame_cellbake/flame_cellbake.dart';

/// The player. Its position is its feet.
class Walker extends PositionComponent with ParentIsA<CellbakeComponent> {
  Walker(Vector2 position) : super(position: position, size: Vector2(16, 28), anchor: Anchor.bottomCenter);

  static const _pixelsPerSecond = 150.0, _radiusOfFeet = 4.0;

  /// From the keys, unless there is a [path] from a tap.
  final heading = Vector2.zero();
  final path = <Vector2>[];

  void walkTo(Vector2 goal) {
    final places = parent.findPath(
      parent.placeAt(position),
      parent.placeAt(goal),
      diagonal: true,
      cost: _cost,
    );
    path
      ..clear()
      ..addAll(places.map(parent.centerOf));
  }

  /// A path is found for a point, so a step that would brush a wall is made dear.
  double _cost(Place from, Place to) {
    final start = parent.centerOf(from);
    return parent.slideCircle(start, _radiusOfFeet, parent.centerOf(to) - start).contacts.isEmpty ? 1 : 20;
  }

  @override
  void update(double dt) {
    final ground = parent.zonesAt(position).map((zone) => zone.properties.getValue<double>('speed')).nonNulls;
    final step = _pixelsPerSecond * (ground.firstOrNull ?? 1) * dt;
    if (path.isNotEmpty && path.first.distanceTo(position) < step + _radiusOfFeet) path.removeAt(0);
    final way = path.isEmpty ? heading : path.first - position;
    position += parent.slideCircle(position, _radiusOfFeet, way.normalized() * step).moved.toVector2();
  }

  @override
  void render(Canvas canvas) => canvas
    ..drawOval(const Rect.fromLTWH(0, 24, 16, 7), Paint()..color = const Color(0x50000000))
    ..drawRRect(RRect.fromLTRBXY(1, 11, 15, 28, 4, 4), Paint()..color = const Color(0xffc8382e))
    ..drawCircle(const Offset(8, 6), 6, Paint()..color = const Color(0xfff6d2a2));
}
