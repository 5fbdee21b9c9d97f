// A body stops flush with a wall, but only its core, which is a skin smaller, can hit one. So the core passes
// clear over the joint between two flush walls, and through a gap of exactly the body's width.
import 'dart:math';

import 'geometry.dart';
import 'objects.dart';

/// In pixels. Ten times what rounding moves the points of a wall by.
const _skin = 0.01;

/// In pixels. A move this small into a wall is the rounding of one along it.
const _noMove = 1e-7;
const _mostTurns = 64, _mostPushes = 4;

/// Where a sliding body touched a wall.
class WallContact {
  WallContact._(this.wall, this.point, this.normal, {required this.isFront});

  final MapWall wall;
  final Vec point;

  /// Of length 1, from the wall to the body. A floor has a negative y.
  final Vec normal;

  /// Whether the body is outside a closed outline, or above a line that was drawn from left to right.
  final bool isFront;
}

/// How far a body went, and the walls that pushed, turned or stopped it, in turn.
class Slide {
  Slide._(this.moved, this.contacts);

  final Vec moved;
  final List<WallContact> contacts;
}

/// Whether a wall blocks. One that blocks from one side only lets go of a body that is part way through it.
typedef WallFilter = bool Function(WallContact contact);

/// Moves a box, or with [isRound] the circle in it, along the [walls]. All is in the game's units.
Slide slideAlong(
  Iterable<MapWall> walls,
  Box box,
  Vec move, {
  required double pixelsPerUnit,
  bool isRound = false,
  WallFilter? blocks,
}) {
  final bounds = box.scaled(pixelsPerUnit), wanted = move * pixelsPerUnit;
  // Even a point needs a core.
  final half = Vec(max(bounds.width / 2, 2 * _skin), max(bounds.height / 2, 2 * _skin));
  final body = isRound ? _Body(bounds.center, const Vec(0, 0), half.x) : _Body(bounds.center, half, 0);
  final reach = wanted.magnitude + _mostPushes * half.magnitude;
  final area = body.bounds.grown(Vec(reach, reach)).scaled(1 / pixelsPerUnit);
  final edges = [
    for (final wall in walls.where((wall) => wall.box.intersects(area)))
      for (var i = 1; i < wall.path.length; i++)
        if (wall.path[i - 1] != wall.path[i] &&
            Box.fromPoints(wall.path[i - 1], wall.path[i]).intersects(area))
          _Edge(wall, wall.path[i - 1] * pixelsPerUnit, wall.path[i] * pixelsPerUnit),
  ];
  final slider = _Slider(edges, body, blocks, 1 / pixelsPerUnit);
  for (var push = 0; push < _mostPushes && slider.pushOut(); push++) {}
  slider.glide(wanted);
  return Slide._(slider.moved * (1 / pixelsPerUnit), slider.contacts);
}

class _Edge {
  _Edge(this.wall, this.from, this.to)
    : bounds = Box.fromPoints(from, to),
      front =
          Vec((to.y - from.y) / from.distanceTo(to), (from.x - to.x) / from.distanceTo(to)) *
          (wall.pose.isMirror ? -1 : 1);

  final MapWall wall;
  final Vec from, to, front;
  final Box bounds;
}

/// When, as a share of the move, the core first meets an edge.
typedef _Meeting = ({double time, Vec normal});

const _never = (time: double.infinity, normal: Vec(0, 0));

/// A box if [radius] is 0, and else a circle.
class _Body {
  _Body(this.center, this.half, this.radius);

  final Vec center, half;
  final double radius;

  Box get bounds => Box.fromPoints(center - half, center + half).grown(Vec(radius, radius));
  _Body get core =>
      radius > 0 ? _Body(center, half, radius - _skin) : _Body(center, half - const Vec(_skin, _skin), 0);
  _Body movedBy(Vec move) => _Body(center + move, half, radius);

  /// How far the body is from the edge along [normal]. Negative when they overlap that way.
  double gap(_Edge edge, Vec normal) =>
      min(dot(normal, center - edge.from), dot(normal, center - edge.to)) -
      radius -
      half.x * normal.x.abs() -
      half.y * normal.y.abs();

  /// The direction in which the gap is widest, or the overlap least.
  Vec wayOut(_Edge edge) {
    if (radius > 0) {
      final away = center - nearestOn(edge.from, edge.to, center);
      return away.magnitude > _noMove ? away * (1 / away.magnitude) : edge.front;
    }
    final axes = [
      edge.front,
      edge.front * -1,
      ...const [Vec(0, -1), Vec(0, 1), Vec(-1, 0), Vec(1, 0)],
    ];
    return axes.reduce((best, axis) => gap(edge, axis) > gap(edge, best) ? axis : best);
  }

  /// The body must not overlap the edge. The time may be past 1.
  _Meeting meet(_Edge edge, Vec move) => radius > 0 ? _meetAsCircle(edge, move) : _meetAsBox(edge, move);

  /// They overlap while they do along each of three axes.
  _Meeting _meetAsBox(_Edge edge, Vec move) {
    var last = (time: double.negativeInfinity, normal: const Vec(0, 0));
    var parting = double.infinity;
    for (final axis in [edge.front, const Vec(0, 1), const Vec(1, 0)]) {
      final normal = dot(axis, move) > 0 ? axis * -1 : axis;
      final (speed, ahead, behind) = (-dot(normal, move), gap(edge, normal), gap(edge, normal * -1));
      if (behind >= 0 || (speed == 0 && ahead >= 0)) return _never;
      if (speed == 0) continue;
      parting = min(parting, -behind / speed);
      if (ahead / speed > last.time) last = (time: ahead / speed, normal: normal);
    }
    return last.time < parting ? last : _never;
  }

  _Meeting _meetAsCircle(_Edge edge, Vec move) {
    final _Edge(:from, :to, :front) = edge;
    final normal = dot(front, move) > 0 ? front * -1 : front, time = gap(edge, normal) / -dot(normal, move);
    if (time >= 0 && dot(normal, move) < 0) {
      final then = center + move * time;
      if (dot(then - from, to - from) >= 0 && dot(then - to, from - to) >= 0) {
        return (time: time, normal: normal);
      }
    }
    var first = _never;
    final speed = move.magnitude;
    for (final end in [from, to]) {
      final (ahead, aside) = (dot(end - center, move) / speed, cross(end - center, move) / speed);
      if (ahead <= 0 || aside.abs() >= radius) continue;
      final time = (ahead - sqrt(radius * radius - aside * aside)) / speed;
      if (time < first.time) first = (time: time, normal: (center + move * time - end) * (1 / radius));
    }
    return first;
  }

  Vec touchOn(_Edge edge, Vec normal) {
    final lean = dot(edge.to - edge.from, normal);
    if (lean.abs() >= _skin) return lean > 0 ? edge.to : edge.from;
    return nearestOn(edge.from, edge.to, center - Vec(half.x * normal.x.sign, half.y * normal.y.sign));
  }
}

class _Slider {
  _Slider(this._edges, this._body, this._filter, this._unitsPerPixel);

  final List<_Edge> _edges;
  final WallFilter? _filter;
  final double _unitsPerPixel;
  _Body _body;

  var moved = const Vec(0, 0);
  final contacts = <WallContact>[];

  /// Out of the edge that it overlaps most. False when there is none.
  bool pushOut() {
    WallContact? deepest;
    var depth = _skin / 2;
    for (final edge in _edgesIn(_body.bounds.grown(Vec(-depth, -depth)))) {
      final normal = _body.wayOut(edge), overlap = -_body.gap(edge, normal);
      if (overlap <= depth) continue;
      if (_blocking(_body, edge, normal, isOverlapped: overlap > _skin) case final contact?) {
        (deepest, depth) = (contact, overlap);
      }
    }
    if (deepest == null) return false;
    contacts.add(deepest);
    glide(deepest.normal * depth);
    return true;
  }

  void glide(Vec wanted) {
    var (move, lastNormal) = (wanted, const Vec(0, 0));
    for (var turn = 0; turn < _mostTurns && dot(move, wanted) > 0; turn++) {
      final (contact, share) = _firstHit(move);
      final done = move * share;
      _body = _body.movedBy(done);
      moved += done;
      if (contact == null) return;
      contacts.add(contact);
      move -= done;
      move -= contact.normal * dot(move, contact.normal);
      // In a corner, the way along one wall leads into the other.
      if (move.magnitude < _noMove || (done.magnitude < _skin && dot(move, lastNormal) < -_noMove)) return;
      lastNormal = contact.normal;
    }
  }

  Iterable<_Edge> _edgesIn(Box area) => _edges.where((edge) => edge.bounds.intersects(area));

  /// The contact, if the wall blocks. One that the body overlaps does so only if it would from both sides.
  WallContact? _blocking(_Body body, _Edge edge, Vec normal, {required bool isOverlapped}) {
    final (point, isFront) = (body.touchOn(edge, normal) * _unitsPerPixel, dot(edge.front, normal) > 0);
    final contact = WallContact._(edge.wall, point, normal, isFront: isFront);
    if (_filter == null) return contact;
    final blocks =
        _filter(contact) &&
        (!isOverlapped || _filter(WallContact._(edge.wall, point, normal * -1, isFront: !isFront)));
    return blocks ? contact : null;
  }

  /// The first wall on the way, and the share of the move at which the body is flush with it.
  (WallContact?, double) _firstHit(Vec move) {
    WallContact? first;
    var (firstTime, firstShare) = (double.infinity, 1.0);
    final (core, swept) = (_body.core, _body.bounds.boundingBox(_body.bounds.shifted(move)));
    for (final edge in _edgesIn(swept.grown(const Vec(_noMove, _noMove)))) {
      final out = core.wayOut(edge), isOverlapped = core.gap(edge, out) < _noMove;
      final (:time, :normal) = isOverlapped ? (time: 0.0, normal: out) : core.meet(edge, move);
      final (speed, gap) = (-dot(normal, move), _body.gap(edge, normal));
      if (time >= firstTime || speed < _noMove || gap > speed + _noMove) continue;
      final share = (gap / speed).clamp(0.0, 1.0);
      if (_blocking(_body.movedBy(move * share), edge, normal, isOverlapped: isOverlapped)
          case final contact?) {
        (first, firstTime, firstShare) = (contact, time, share);
      }
    }
    return (first, firstShare);
  }
}
