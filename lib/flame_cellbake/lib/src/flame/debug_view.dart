import 'dart:ui';

import 'package:flame/extensions.dart';

import '../core/awake_map.dart';
import '../core/cells.dart';
import '../core/geometry.dart';
import 'conversions.dart';

/// Outlines the awake cells in white, walls in red and entities in yellow, and fills zones in blue.
void drawDebugView(Canvas canvas, AwakeMap map) {
  Paint line(int color) => Paint()
    ..color = Color(color)
    ..style = PaintingStyle.stroke;
  List<Offset> offsets(List<Vec> points) => [for (final point in points) point.toOffset()];

  final AwakeMap(:manifest, :objects) = map;
  for (final zone in objects.zones) {
    final path = Path();
    for (final ring in zone.rings) {
      path.addPolygon(offsets(ring), true);
    }
    canvas.drawPath(path, Paint()..color = const Color(0x553399ff));
  }
  for (final key in map.cells.keys.where((key) => !manifest.isOneCell(key.plane))) {
    canvas.drawRect(manifest.boxOf(key).scaled(1 / manifest.pixelsPerUnit).toRect(), line(0xffffffff));
  }
  for (final entity in objects.entities.values) {
    canvas.drawRect(entity.box.toRect(), line(0xffffdd00));
  }
  for (final wall in objects.walls) {
    canvas.drawPoints(PointMode.polygon, offsets(wall.path), line(0xffff2244));
  }
}
