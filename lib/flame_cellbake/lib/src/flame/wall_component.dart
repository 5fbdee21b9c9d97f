import 'package:flame/collisions.dart';
import 'package:flame/components.dart';
import 'package:flame/extensions.dart';
import 'package:flame/geometry.dart';

import '../core/objects.dart';
import 'conversions.dart';

/// A wall in Flame's collision detection. It is the `other` in an actor's `onCollision`.
class WallComponent extends PositionComponent {
  WallComponent(this.wall) : super(children: [wall.isClosed ? _loopHitbox(wall) : _LineHitbox(wall)]);

  final MapWall wall;
}

PolygonHitbox _loopHitbox(MapWall wall) =>
    PolygonHitbox([for (final point in wall.points) point.toVector2()], collisionType: CollisionType.passive);

/// Flame has no hitbox for a line. This polygon runs along one and back, so that no edge is added.
class _LineHitbox extends PolygonHitbox {
  _LineHitbox(MapWall wall)
    : super([
        for (final point in wall.points.followedBy(wall.points.reversed.skip(1))) point.toVector2(),
      ], collisionType: CollisionType.passive);

  /// Flame's own method finds nothing in a polygon without width or height, as a straight floor is.
  @override
  List<LineSegment> possibleIntersectionVertices(Rect? rect) {
    final corners = globalVertices();
    return [for (var i = 0; i < corners.length ~/ 2; i++) getEdge(i, vertices: corners)];
  }

  @override
  RaycastResult<ShapeHitbox>? rayIntersection(Ray2 ray, {RaycastResult<ShapeHitbox>? out}) {
    final hit = super.rayIntersection(ray, out: out);
    if (hit == null) return null;
    // Flame takes either of the two edges in one place, and may think the ray began between them.
    final normal = hit.normal!;
    return hit..setWith(
      hitbox: this,
      reflectionRay: hit.reflectionRay,
      normal: normal.dot(ray.direction) > 0 ? -normal : normal,
      distance: hit.distance,
    );
  }
}
