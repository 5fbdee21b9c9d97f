import 'dart:math';
import 'dart:typed_data';

import 'geometry.dart';
import 'tile_grid.dart';
import 'wall_file.dart';

/// In pixels. A wall this near counts as touching, since its points were rounded to thousandths.
const _hair = 0.002;

/// No neighbour is more columns or rows away than this.
const _stride = 2;

/// The places of one chunk that steps within that chunk connect.
class _Region {
  _Region(this.first);

  final Place first;

  /// The regions of other chunks that are one step away.
  final links = <_Region>{};

  /// The last flood that reached it.
  var flood = 0;
}

/// A square of the walk grid.
class WalkChunk {
  static const side = 32;

  static Place holding(Place place) => Place(floorDiv(place.column, side), floorDiv(place.row, side));
  static int indexOf(Place place) => place.row % side * side + place.column % side;

  /// A bit for each direction. [exits] leaves out the diagonal steps that would cut a corner.
  final steps = Uint8List(side * side), exits = Uint8List(side * side);

  /// From 1, and 0 where the place is blocked.
  final _regionOf = Uint16List(side * side);
  final _regions = <_Region>[];
  var _isLinked = false, _hasSwitches = false;
}

/// Where one can stand and step, for the whole map. It is worked out a chunk at a time, as questions need.
class WalkGrid {
  WalkGrid(this.grid, this._groundIn, this._forEachEdgeNear, this._isOn);

  final TileGrid grid;
  final List<Places> Function(Places area) _groundIn;
  final void Function(Box area, void Function(RingEdge edge) visit) _forEachEdgeNear;
  final bool Function(int? switchLayer) _isOn;
  final _chunks = <Place, WalkChunk>{};
  final _offMap = WalkChunk();
  var _floods = 0;

  /// The floods that ran out since the last change.
  final _dryFloods = <int>{};

  /// Whether a point, in pixels, lies in a solid or on its edge. A line has no inside.
  bool isInsideWall(Vec point) {
    var (turns, isOnEdge) = (0, false);
    _forEachEdgeNear(Box(point.x - _hair, point.y - _hair, 2 * _hair, 2 * _hair), (edge) {
      if (edge.solids == 0 || !_isOn(edge.switchLayer)) return;
      turns += edge.solids * windingOf(edge.from, edge.to, point);
      isOnEdge = isOnEdge || (edge.isWall && nearestOn(edge.from, edge.to, point).distanceTo(point) <= _hair);
    });
    return isOnEdge || turns > 0;
  }

  bool isBlocked(Place place) => _regionAt(place) == null;

  bool canStep(Place from, Place to) {
    final steps = chunkAt(from).steps[WalkChunk.indexOf(from)];
    return Iterable<int>.generate(
      grid.directionCount,
    ).any((way) => (steps >> way).isOdd && grid.neighbor(from, way) == to);
  }

  /// Valid until something is forgotten.
  WalkChunk chunkAt(Place place) {
    final key = WalkChunk.holding(place);
    if (_chunks[key] case final known?) return known;
    final places = Places.square(key, WalkChunk.side);
    return _groundIn(places).isEmpty ? _offMap : _chunks[key] = _makeChunk(places);
  }

  /// Its time follows the smaller of the two connected areas, and is next to nothing when asked again.
  bool connects(Place from, Place to) {
    final (start, goal) = (_regionAt(from), _regionAt(to));
    if (start == null || goal == null) return false;
    if (start == goal || _dryFloods.contains(start.flood) || _dryFloods.contains(goal.flood)) {
      return start.flood == goal.flood;
    }
    // A flood from each end heads for the other, in turns, until they meet or one runs out.
    final floods = [start.flood = ++_floods, goal.flood = ++_floods];
    final waiting = [
      [start],
      [goal],
    ];
    var end = 0;
    for (; waiting[end].isNotEmpty; end = 1 - end) {
      final aim = end == 0 ? to : from;
      int distance(_Region region) =>
          (region.first.column - aim.column).abs() + (region.first.row - aim.row).abs();
      final nearest = waiting[end].reduce((a, b) => distance(a) < distance(b) ? a : b);
      waiting[end].remove(nearest);
      for (final next in _linksOf(nearest)) {
        if (next.flood == floods[1 - end]) return true;
        if (next.flood != floods[end]) waiting[end].add(next..flood = floods[end]);
      }
    }
    _dryFloods.add(floods[end]);
    return false;
  }

  /// After a separate layer has been switched.
  void forgetSwitched() => [..._chunks.keys.where((key) => _chunks[key]!._hasSwitches)].forEach(_forget);

  /// After the walls or the ground of these places have changed.
  void forgetRound(Places changed) {
    if (_chunks.isEmpty) return;
    changed.grown(2 * _stride).squaresTouched(WalkChunk.side).forEach(_forget);
  }

  void _forget(Place key) {
    if (_chunks.remove(key) == null) return;
    _dryFloods.clear();
    Places.square(key, 1).grown(1).forEach((near) => _chunks[near]?._isLinked = false);
  }

  _Region? _regionAt(Place place) {
    final chunk = chunkAt(place), number = chunk._regionOf[WalkChunk.indexOf(place)];
    return number == 0 ? null : chunk._regions[number - 1];
  }

  Set<_Region> _linksOf(_Region region) {
    final chunk = chunkAt(region.first);
    if (chunk._isLinked) return region.links;
    final places = Places.square(WalkChunk.holding(region.first), WalkChunk.side), inner = places.grown(-1);
    for (final one in chunk._regions) {
      one.links.clear();
    }
    places.forEach((place) {
      if (inner.contains(place)) return;
      for (var way = 0; way < grid.directionCount; way++) {
        // An exit by a corner can also be made by two sides.
        if (grid.isDiagonal(way) || (chunk.exits[WalkChunk.indexOf(place)] >> way).isEven) continue;
        final other = grid.neighbor(place, way);
        if (!places.contains(other)) _regionAt(place)!.links.addAll([?_regionAt(other)]);
      }
    });
    chunk._isLinked = true;
    return region.links;
  }

  WalkChunk _makeChunk(Places places) {
    final (chunk, window) = (WalkChunk(), places.grown(_stride));
    final (marks, area) = (_Marks(grid, window), grid.centersOf(window.grown(1)));
    _forEachEdgeNear(area, (edge) {
      chunk._hasSwitches |= edge.switchLayer != null;
      if (edge.isWall && _isOn(edge.switchLayer)) marks.closeStepsAcross(edge.from, edge.to);
    });
    // No wall parts the places of a patch, so all of them are in a solid or none.
    marks.forEachPatch(window, (first, indices) {
      if (isInsideWall(grid.centerOf(first))) indices.forEach(marks.block);
    });
    final ground = _groundIn(window);
    window.forEach((place) {
      final index = marks.indexOf(place);
      if (!ground.any((part) => part.contains(place))) marks.block(index);
      marks.closeStepsIfBlocked(index);
    });
    final regionOf = Uint16List(marks.length);
    marks.forEachPatch(places, (first, indices) {
      chunk._regions.add(_Region(first));
      for (final index in indices) {
        regionOf[index] = chunk._regions.length;
      }
    });
    places.forEach((place) {
      final (at, index) = (WalkChunk.indexOf(place), marks.indexOf(place));
      chunk
        .._regionOf[at] = regionOf[index]
        ..steps[at] = marks.stepsFrom(index)
        ..exits[at] = marks.exitsFrom(index);
    });
    return chunk;
  }
}

/// What the walls do to a rectangle of places. It has a rim, so that each of those has all its neighbours.
class _Marks {
  _Marks(this._grid, this._places) : _ways = _grid.directionCount, _rimmed = _places.grown(_stride) {
    for (final place in const [Place(0, 0), Place(1, 1)]) {
      for (var way = 0; way < _ways; way++) {
        final other = _grid.neighbor(place, way), off = other - place;
        _offsets[(_grid.isShifted(place) ? 8 : 0) + way] = off.row * _rimmed.width + off.column;
        _steps[way] = _grid.centerOf(other) - _grid.centerOf(place);
      }
    }
    if (_grid.isStaggered) {
      _places.forEach((place) => _marks[indexOf(place)] = _grid.isShifted(place) ? _shifted : 0);
    }
  }

  /// The lower bits are the directions that are closed.
  static const _blocked = 256, _shifted = 512, _unreached = 1024;

  final TileGrid _grid;
  final int _ways;
  final Places _places, _rimmed;
  late final _marks = Uint16List(_rimmed.width * _rimmed.height);

  /// To each neighbour in [_marks]: from an unshifted place, and then from a shifted one.
  final _offsets = Int32List(16);
  final _steps = List.filled(8, const Vec(0, 0));
  late final _longestStep = _steps.map((step) => step.magnitude).reduce(max);

  int get length => _marks.length;
  int indexOf(Place place) => (place.row - _rimmed.top) * _rimmed.width + place.column - _rimmed.left;
  void block(int index) => _marks[index] |= _blocked;

  void closeStepsAcross(Vec from, Vec to) {
    final bounds = Box.fromPoints(from, to).grown(const Vec(_hair, _hair));
    // A step stays on the ground of its two places, so one of them lies under the wall.
    _grid.placesUnder(bounds).clipped(_places).forEach((place) {
      final center = _grid.centerOf(place);
      if (nearestOn(from, to, center).distanceTo(center) > _longestStep + _hair) return;
      for (var way = 0; way < _ways; way++) {
        final end = center + _steps[way];
        if (_liesToOneSide(from, to, center, end) || _liesToOneSide(center, end, from, to)) continue;
        if (Box.fromPoints(center, end).intersects(bounds)) _close(indexOf(place), way);
      }
    });
  }

  void closeStepsIfBlocked(int index) {
    for (var way = 0; way < _ways && _marks[index] & _blocked != 0; way++) {
      _close(index, way);
    }
  }

  /// Gives one place of each connected patch in [area], and the indices of all. Blocked places are in none.
  void forEachPatch(Places area, void Function(Place first, List<int> indices) visit) {
    final marks = _marks, sideToSide = _grid.isHexagonal ? 1 : 2;
    area.forEach((place) => marks[indexOf(place)] |= marks[indexOf(place)] & _blocked == 0 ? _unreached : 0);
    area.forEach((first) {
      if (marks[indexOf(first)] & _unreached == 0) return;
      final patch = [indexOf(first)];
      marks[patch.first] -= _unreached;
      for (var next = 0; next < patch.length; next++) {
        for (var way = 0; way < _ways; way += sideToSide) {
          final other = _neighbor(patch[next], way);
          if (marks[other] & _unreached == 0 || (marks[patch[next]] >> way).isOdd) continue;
          marks[other] -= _unreached;
          patch.add(other);
        }
      }
      visit(first, patch);
    });
  }

  int stepsFrom(int index) => ~_marks[index] & ((1 << _ways) - 1);

  /// A diagonal step needs both ways round its corner open: one side and then the other.
  int exitsFrom(int index) {
    var closed = 0;
    for (var side = 0; side < 8 && _ways == 8; side += 2) {
      // Whatever closes this side, or a turn to the left or right after it, closes that diagonal.
      final beyond = (_marks[index] >> side).isOdd ? 255 : _marks[_neighbor(index, side)];
      closed |=
          (beyond >> (side + 2) % 8 & 1) << (side + 1) | (beyond >> (side + 6) % 8 & 1) << (side + 7) % 8;
    }
    return stepsFrom(index) & ~closed;
  }

  int _neighbor(int index, int way) => index + _offsets[(_marks[index] & _shifted == 0 ? 0 : 8) + way];

  void _close(int index, int way) {
    _marks[index] |= 1 << way;
    _marks[_neighbor(index, way)] |= 1 << (way + _ways ~/ 2) % _ways;
  }

  /// Whether [a] and [b] lie clear of the endless line through [from] and [to], on one side.
  static bool _liesToOneSide(Vec from, Vec to, Vec a, Vec b) {
    final span = to - from, sideA = cross(span, a - from), sideB = cross(span, b - from);
    return sideA * sideB > 0 && min(sideA * sideA, sideB * sideB) > _hair * _hair * dot(span, span);
  }
}
