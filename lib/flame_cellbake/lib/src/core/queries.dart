import 'dart:math';

import 'awake_map.dart';
import 'geometry.dart';
import 'objects.dart';

/// Where a ray meets a wall.
class WallHit {
  WallHit._(this.wall, this.point, this.normal, this.distance);

  final MapWall wall;
  final Vec point;

  /// Of length 1, on the side that the ray came from.
  final Vec normal;
  final double distance;
}

/// Rounding may put an edge of [MapObject.box] this far inside the points that it was made from.
const _slack = Vec(1e-6, 1e-6);

/// Questions about what is awake, in the game's units.
extension Queries on AwakeObjects {
  /// The walls with an edge in or on [box].
  List<MapWall> wallsTouching(Box box) => [
    for (final wall in _near(walls, box))
      if (_edges(wall.path).any((edge) => _touches(edge, box))) wall,
  ];

  /// The first edge on the way, met from either side. One that lies along the ray is passed.
  WallHit? castRay(Vec from, Vec to, {bool Function(MapWall wall)? where}) {
    final direction = to - from;
    final reach = direction.magnitude;
    WallHit? first;
    for (final wall in _near(walls, Box.fromPoints(from, to)).where(where ?? (_) => true)) {
      for (final (a, b) in _edges(wall.path)) {
        // Each end's side is judged from that point alone, so no ray slips between two edges that share it.
        final (sideA, sideB) = (cross(direction, a - from), cross(direction, b - from));
        if (sideA == sideB || min(sideA, sideB) > 0 || max(sideA, sideB) < 0) continue;
        final point = a + (b - a) * (sideA / (sideA - sideB));
        final distance = dot(point - from, direction) / reach;
        if (distance < 0 || (first == null ? distance > reach : distance >= first.distance)) continue;
        final normal = Vec(b.y - a.y, a.x - b.x) * (1 / a.distanceTo(b));
        first = WallHit._(wall, point, dot(normal, direction) > 0 ? normal * -1 : normal, distance);
      }
    }
    return first;
  }

  /// A zone's left and top edges belong to it, and its right and bottom edges do not.
  List<MapZone> zonesAt(Vec point) => {
    // A live tile at a border is in the zones of both cells.
    for (final zone in _near(zones, Box(point.x, point.y, 0, 0)))
      if (_contains(zone, point)) zone.label: zone,
  }.values.toList();

  /// The zones with a point in or on [box]. One that spans cells is given once, by one of its parts.
  List<MapZone> zonesTouching(Box box) => {
    for (final zone in _near(zones, box))
      if (_contains(zone, box.topLeft) || _ringEdges(zone).any((edge) => _touches(edge, box)))
        zone.label: zone,
  }.values.toList();
}

typedef _Edge = (Vec, Vec);

Iterable<T> _near<T extends MapObject>(List<T> objects, Box box) {
  final area = box.grown(_slack);
  return objects.where((object) => object.box.intersects(area));
}

Iterable<_Edge> _edges(List<Vec> path) => Iterable.generate(path.length - 1, (i) => (path[i], path[i + 1]));

Iterable<_Edge> _ringEdges(MapZone zone) => zone.rings.expand((ring) => _edges([...ring, ring.first]));

bool _touches(_Edge edge, Box box) {
  final (a, b) = edge;
  if (max(a.x, b.x) < box.left || min(a.x, b.x) > box.right) return false;
  if (max(a.y, b.y) < box.top || min(a.y, b.y) > box.bottom) return false;
  final sides = [
    box.topLeft,
    box.topRight,
    box.bottomLeft,
    box.bottomRight,
  ].map((at) => cross(b - a, at - a));
  return sides.reduce(min) <= 0 && sides.reduce(max) >= 0;
}

bool _contains(MapZone zone, Vec point) =>
    _ringEdges(zone).fold(0, (sum, edge) => sum + windingOf(edge.$1, edge.$2, point)) != 0;
