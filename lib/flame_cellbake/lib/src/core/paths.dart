import 'dart:collection';
import 'dart:math';
import 'dart:typed_data';

import 'tile_grid.dart';
import 'walk_grid.dart';

/// Their ratio is √2 to twelve digits. Sums of whole numbers are exact, so equal paths tie.
const _sideLength = 470832.0, _diagonalLength = 665857.0;

/// Multiplies the length of a step. Infinity forbids it.
typedef StepCost = double Function(Place from, Place to);

/// A cheapest path with both of its ends, by A*. Empty when there is none.
List<Place> findPathOn(
  WalkGrid walkGrid,
  Place from,
  Place to, {
  bool diagonal = false,
  StepCost? cost,
  double leastCost = 1,
}) => walkGrid.connects(from, to)
    ? _Search(walkGrid, to, diagonal, cost, cost == null ? 1 : leastCost).from(from)
    : [];

/// What the search knows of one chunk.
class _Page {
  _Page(WalkChunk chunk) : exits = Uint8List.fromList(chunk.exits);

  /// Cleared once they have been tried.
  final Uint8List exits;
  late final cost = Float64List(exits.length)..fillRange(0, exits.length, double.infinity);
  late final cameBy = Uint8List(exits.length);
}

class _Search {
  _Search(this._walkGrid, this._goal, bool diagonal, this._cost, this._leastCost)
    : _grid = _walkGrid.grid,
      _hasDiagonals = diagonal && !_walkGrid.grid.isHexagonal;

  final WalkGrid _walkGrid;
  final TileGrid _grid;
  final Place _goal;
  final bool _hasDiagonals;
  final StepCost? _cost;
  final double _leastCost;
  late final _goalOnLattice = _onLattice(_goal);
  final _pages = <Place, _Page>{};

  /// By the least that a whole path through them can cost. Many tie, so this is quicker than a heap.
  final _waiting = SplayTreeMap<double, List<Place>>();

  List<Place> from(Place start) {
    _pageAt(start).cost[WalkChunk.indexOf(start)] = 0;
    _waiting[0] = [start];
    while (_waiting.isNotEmpty) {
      final least = _waiting.firstKey()!, best = _waiting.remove(least)!;
      // Of places that are equally good, the newest comes first. That heads straight for the goal.
      while (best.isNotEmpty) {
        final place = best.removeLast();
        if (place == _goal) return _pathBackTo(start);
        _expand(place, least, best);
      }
    }
    return [];
  }

  _Page _pageAt(Place place) => _pages[WalkChunk.holding(place)] ??= _Page(_walkGrid.chunkAt(place));

  void _expand(Place from, double least, List<Place> best) {
    final (own, index) = (_pageAt(from), WalkChunk.indexOf(from));
    final exits = own.exits[index];
    own.exits[index] = 0;
    for (var way = 0; exits >> way != 0; way++) {
      if ((exits >> way).isEven || (_grid.isDiagonal(way) && !_hasDiagonals)) continue;
      final to = _grid.neighbor(from, way), page = _pageAt(to), at = WalkChunk.indexOf(to);
      final cost =
          own.cost[index] + (_grid.isDiagonal(way) ? _diagonalLength : _sideLength) * _costOf(from, to);
      if (cost >= page.cost[at]) continue;
      page
        ..cost[at] = cost
        ..cameBy[at] = way;
      final estimate = cost + _leastLengthFrom(to) * _leastCost;
      (estimate <= least ? best : _waiting[estimate] ??= []).add(to);
    }
  }

  double _costOf(Place from, Place to) {
    final cost = _cost?.call(from, to) ?? 1;
    if (cost >= _leastCost && _leastCost >= 0) return cost;
    throw ArgumentError(
      'No step may cost less than leastCost, which is $_leastCost, or less than 0. One costs $cost.',
    );
  }

  /// In coordinates in which the neighbours of a place do not depend on its row or column.
  Place _onLattice(Place place) {
    if (!_grid.isStaggered) return place;
    final (along, across) = _grid.staggersX ? (place.row, place.column) : (place.column, place.row);
    final slanted = along + floorDiv(across + (_grid.staggersEven ? 0 : 1), 2);
    return Place(slanted, across - slanted);
  }

  /// The length of the way to the goal if there were no walls.
  double _leastLengthFrom(Place place) {
    final off = _onLattice(place) - _goalOnLattice, x = off.column.abs(), y = off.row.abs();
    final isSlantOneStep = _grid.isHexagonal && (off.column < 0) != (off.row < 0);
    final slant = _hasDiagonals ? _diagonalLength : (isSlantOneStep ? _sideLength : 2 * _sideLength);
    return (x - y).abs() * _sideLength + min(x, y) * slant;
  }

  List<Place> _pathBackTo(Place start) {
    final (path, count) = ([_goal], _grid.directionCount);
    while (path.last != start) {
      path.add(
        _grid.neighbor(
          path.last,
          (_pageAt(path.last).cameBy[WalkChunk.indexOf(path.last)] + count ~/ 2) % count,
        ),
      );
    }
    return [...path.reversed];
  }
}
