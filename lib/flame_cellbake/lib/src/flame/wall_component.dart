import 'package:flame/collisions.dart';
import 'package:flame/components.dart';
import 'package:flame/extensions.dart';
import 'package:flame/geometry.dart';

import '../core/geometry.dart';
import '../core/objects.dart';
import '../core/surfaces.dart';
import 'conversions.dart';

/// Makes the component for a wall that wakes, or none. The map removes it when the wall sleeps.
typedef WallBuilder = Component? Function(MapWall wall);

/// A wall's component that can follow a moving entity. Any other is built anew after each move.
abstract interface class FollowsWall {
  void onWallMoved();
}

/// A wall in Flame's collision detection. It is the `other` in an actor's `onCollision`.
///
/// The map makes one for each side of a wall, from corner to corner, however many cells that crosses.
class WallComponent extends PositionComponent implements FollowsWall {
  /// One for all of a piece, for a `wallBuilder`.
  WallComponent(MapWall wall) : this._(Surface.whole(wall));

  WallComponent._(this._surface) {
    add(_hitbox);
  }

  final Surface _surface;
  late final _hitbox = _LineHitbox(_surface);

  MapWall get wall => _surface.wall;

  /// Of length 1, out of the solid, at the edge that is nearest to [point]. On a floor it is (0, -1).
  Vector2 normalAt(Vector2 point) => _surface.normalAt(vecOf(absoluteToLocal(point))).toVector2();

  /// Any change of its transform makes Flame measure a hitbox again.
  @override
  void onWallMoved() => _hitbox.position.setZero();

  bool _isTouchedIn(Box part) => _hitbox.activeCollisions.any(
    (other) => Box.fromPoints(
      vecOf(absoluteToLocal(other.aabb.min)),
      vecOf(absoluteToLocal(other.aabb.max)),
    ).intersects(part),
  );
}

/// The parent of a map's walls, which keeps their components in step with what is awake.
class Walls extends Component with IgnoreEvents {
  /// It comes first, so that walls are mounted before anything that could fall.
  Walls(this._build) : super(priority: -0x7fffffff) {
    ignoreEvents = _build == null;
  }

  final WallBuilder? _build;
  final _built = <MapWall, Component?>{};
  final _surfaces = Surfaces();
  final _hitboxes = <Surface, WallComponent>{};

  void follow(List<MapWall> awake) {
    if (_build != null) {
      final stillAwake = awake.toSet();
      for (final wall in [..._built.keys.where((wall) => !stillAwake.contains(wall))]) {
        _built.remove(wall)?.removeFromParent();
      }
      awake.where((wall) => !_built.containsKey(wall)).forEach(_buildFor);
    } else if (findParent<HasCollisionDetection>() != null) {
      final (:changed, :gone) = _surfaces.follow(
        awake,
        isTouched: (surface, part) => _hitboxes[surface]!._isTouchedIn(part),
      );
      for (final surface in gone) {
        _hitboxes.remove(surface)!.removeFromParent();
      }
      for (final surface in changed) {
        if (_hitboxes[surface] case final known?) {
          known.onWallMoved();
        } else {
          add(_hitboxes[surface] = WallComponent._(surface));
        }
      }
    }
  }

  void move(MapWall wall) {
    for (final surface in _surfaces.of(wall)) {
      _hitboxes[surface]!.onWallMoved();
    }
    switch (_built[wall]) {
      case final FollowsWall component:
        component.onWallMoved();
      case final component?:
        component.removeFromParent();
        _buildFor(wall);
    }
  }

  // Hitboxes have nothing to do in a frame, and there are hundreds.
  @override
  void updateTree(double dt) {
    if (_build != null) super.updateTree(dt);
  }

  @override
  void renderTree(Canvas canvas) {
    if (_build != null) super.renderTree(canvas);
  }

  void _buildFor(MapWall wall) {
    if (_built[wall] = _build!(wall) case final component?) add(component);
  }
}

/// Flame has no hitbox for a line, nor one whose number of points can change. To Flame this is a polygon
/// that runs along the line and back.
class _LineHitbox extends PolygonHitbox {
  _LineHitbox(this._surface)
    : super([Vector2.zero(), Vector2(0, 1), Vector2(1, 0)], collisionType: CollisionType.passive);

  final Surface _surface;
  var _vertices = <Vector2>[];
  var _edges = <LineSegment>[];

  /// The triangle is never used, and measuring it would take longer than all else that makes a wall.
  @override
  void refreshVertices({required List<Vector2> newVertices, bool? shrinkToBoundsOverride}) {}

  @override
  void computeAabb(Aabb2 aabb) {
    final points = [for (final point in _surface.points) absolutePositionOf(point.toVector2())];
    _vertices = [...points, ...points.reversed.skip(1)];
    _edges = [for (var i = 1; i < points.length; i++) LineSegment(points[i - 1], points[i])];
    aabb.min.setFrom(points.first);
    aabb.max.setFrom(points.first);
    points.forEach(aabb.hullPoint);
  }

  @override
  List<Vector2> globalVertices() {
    aabb; // Measures again, if it has moved.
    return _vertices;
  }

  @override
  LineSegment getEdge(int i, {required List<Vector2> vertices}) =>
      LineSegment(vertices[i], vertices[(i + 1) % vertices.length]);

  @override
  List<LineSegment> possibleIntersectionVertices(Rect? rect) {
    globalVertices();
    return _edges;
  }

  @override
  bool containsLocalPoint(Vector2 point) => false;

  @override
  void renderDebugMode(Canvas canvas) {}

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
