import 'dart:math';

import 'geometry.dart';
import 'objects.dart';

/// In whole thousandths of a pixel, so that two cells that are joined apart agree about every point.
Vec _inUnits(Vec pixels) => Vec((pixels.x * 1000).roundToDouble() + 0, (pixels.y * 1000).roundToDouble() + 0);
Vec _inPixels(Vec units) => Vec(units.x / 1000, units.y / 1000);

int _compare(Vec a, Vec b) => ((a.x != b.x ? a.x - b.x : a.y - b.y).sign).toInt();

class _Link {
  _Link(this.from, this.to);

  final Vec from, to;
  _Link? next, previous;
  var isTaken = false;

  /// Rises with the turn to the right, from -2 to 2.
  double turnTo(_Link other) {
    final (sine, cosine) = (cross(to - from, other.to - other.from), dot(to - from, other.to - other.from));
    return (1 - cosine / (sine.abs() + cosine.abs())) * (sine > 0 ? 1 : -1);
  }
}

/// Joins the colliders of live tiles of one kind into outlines, so that a floor of them is as smooth as a
/// baked one. Edges that lie against each other cancel, and the rest are linked end to end. All is in pixels.
class WallJoiner {
  WallJoiner(this._kind);

  final MapWall _kind;
  var _isOfOneLayer = true;
  final _links = <_Link>[];

  /// By a line's direction and offset: where an edge begins or ends on it, and how that changes the count of
  /// those that run forward.
  final _lines = <Vec, Map<double, List<(Vec, int)>>>{};
  Vec? _origin;

  void add(MapWall kind, List<Vec> points, Vec center) {
    _isOfOneLayer &= kind.layer == _kind.layer;
    final shift = _inUnits(center), corners = [for (final point in points) _inUnits(point) + shift];
    for (var i = _kind.isClosed ? 0 : 1; i < corners.length; i++) {
      final (from, to) = (corners[(i - 1) % corners.length], corners[i]);
      if (from == to) continue;
      if (!_kind.isClosed) {
        _links.add(_Link(from, to));
        continue;
      }
      final way = _compare(from, to) < 0 ? to - from : from - to, divisor = way.x.toInt().gcd(way.y.toInt());
      final direction = Vec(way.x / divisor + 0, way.y / divisor + 0);
      // From nearby, so that the product stays exact.
      final offset = cross(direction, from - (_origin ??= from)) + 0;
      ((_lines[direction] ??= {})[offset] ??= []).addAll([(from, 1), (to, -1)]);
    }
  }

  /// The outlines, as far as the middles of their edges lie in [cell]. Tiles round the cell must have been
  /// added too, to cancel edges and give the ghost vertices.
  List<MapWall> wallsIn(
    Box cell,
    double minEdge, {
    required double pixelsPerUnit,
    required int? switchLayer,
  }) {
    _cancelOverlaps();
    _linkEdges();
    final (least, most) = (_inUnits(cell.topLeft * 2), _inUnits(cell.bottomRight * 2));
    for (final link in _links) {
      // As in a baked cell, an edge along the border belongs to its solid side, which is its right.
      final way = link.to - link.from,
          twice = link.from + link.to + Vec(way.y > 0 ? -1 : 0, way.x < 0 ? -1 : 0);
      link.isTaken = twice.x < least.x || twice.y < least.y || twice.x >= most.x || twice.y >= most.y;
    }
    // Those that have a beginning go first, and what is left after them are whole loops.
    final starts = _links
        .where((link) => link.previous?.isTaken ?? true)
        .followedBy(_links)
        .where((link) => !link.isTaken);
    Vec? scaled(Vec? units) => units == null ? null : _inPixels(units) * (1 / pixelsPerUnit);
    return [
      for (final (:points, :isClosed, :before, :after) in starts.map(
        (link) => _pieceFrom(link, minEdge * 1000),
      ))
        if (points.length >= (isClosed ? 3 : 2))
          _kind.withPoints(
            [...points.map(scaled).nonNulls],
            scaled(before),
            scaled(after),
            isClosed: isClosed,
            isOfOneLayer: _isOfOneLayer,
            switchLayer: switchLayer,
          ),
    ];
  }

  void _cancelOverlaps() {
    for (final ends in _lines.values.expand((parallels) => parallels.values)) {
      ends.sort((a, b) => _compare(a.$1, b.$1));
      var forward = 0;
      for (var i = 0; i + 1 < ends.length; i++) {
        forward += ends[i].$2;
        final (near, far) = (ends[i].$1, ends[i + 1].$1);
        for (var copy = 0; near != far && copy < forward.abs(); copy++) {
          _links.add(forward > 0 ? _Link(near, far) : _Link(far, near));
        }
      }
    }
  }

  /// Where two solids touch at a corner, the sharpest turn to the right keeps them apart.
  void _linkEdges() {
    final starting = <Vec, List<_Link>>{};
    for (final link in _links) {
      (starting[link.from] ??= []).add(link);
    }
    for (final link in _links) {
      final free = starting[link.to] ?? const [];
      if (free.isEmpty) continue;
      link.next = free.reduce((a, b) => link.turnTo(a) > link.turnTo(b) ? a : b)..previous = link;
      free.remove(link.next);
    }
  }

  ({List<Vec> points, bool isClosed, Vec? before, Vec? after}) _pieceFrom(_Link first, double minEdge) {
    final points = [first.from];
    bool isNearLast(Vec point) => points.last.squaredDistanceTo(point) <= pow(minEdge, 2);
    var last = first..isTaken = true;
    for (; !(last.next?.isTaken ?? true); last = last.next!..isTaken = true) {
      if (last.turnTo(last.next!) != 0 && !isNearLast(last.to)) points.add(last.to);
    }
    while (points.length > 1 && isNearLast(last.to)) {
      points.removeLast();
    }
    if (last.next == first) {
      if (last.turnTo(first) == 0) points.removeAt(0);
      return (points: points, isClosed: true, before: points.lastOrNull, after: points.firstOrNull);
    }
    if (!isNearLast(last.to)) points.add(last.to);
    return (points: points, isClosed: false, before: first.previous?.from, after: last.next?.to);
  }
}
