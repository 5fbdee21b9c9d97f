import 'dart:math';

import 'errors.dart';
import 'geometry.dart';
import 'json.dart';
import 'leb128.dart';

/// Where one tile lies, by Tiled's own column and row. Either may be negative.
class Place {
  const Place(this.column, this.row);

  final int column, row;

  Place operator +(Place other) => Place(column + other.column, row + other.row);
  Place operator -(Place other) => Place(column - other.column, row - other.row);

  @override
  bool operator ==(Object other) => other is Place && other.column == column && other.row == row;

  @override
  int get hashCode => (column * 8191 + row) & 0x1fffffff;

  @override
  String toString() => '$column,$row';
}

/// Rounds down, which neither `~/` nor, on the web, `>>` does.
int floorDiv(int number, int by) => (number - number % by) ~/ by;

/// A rectangle of places. [right] and [bottom] are not in it.
class Places {
  const Places(this.left, this.top, this.right, this.bottom);

  Places.of(Box box) : this(box.left.toInt(), box.top.toInt(), box.right.toInt(), box.bottom.toInt());

  /// One of the squares of [side] that tile the grid.
  Places.square(Place square, int side)
    : this(square.column * side, square.row * side, (square.column + 1) * side, (square.row + 1) * side);

  final int left, top, right, bottom;

  int get width => right - left;
  int get height => bottom - top;
  bool get isEmpty => width <= 0 || height <= 0;

  bool contains(Place place) =>
      place.column >= left && place.column < right && place.row >= top && place.row < bottom;
  Places grown(int by) => Places(left - by, top - by, right + by, bottom + by);
  Places clipped(Places to) =>
      Places(max(left, to.left), max(top, to.top), min(right, to.right), min(bottom, to.bottom));

  /// The squares of [side] that these places lie in, or touch with their right or bottom edge.
  Places squaresTouched(int side) => Places(
    floorDiv(left, side),
    floorDiv(top, side),
    floorDiv(right, side) + 1,
    floorDiv(bottom, side) + 1,
  );

  /// Row by row.
  void forEach(void Function(Place place) visit) {
    for (var row = top; row < bottom; row++) {
      for (var column = left; column < right; column++) {
        visit(Place(column, row));
      }
    }
  }
}

const _squares = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

// These count half places along a staggered row.
const _diamonds = [(1, 1), (0, 2), (-1, 1), (-2, 0), (-1, -1), (0, -2), (1, -1), (2, 0)];
const _hexagons = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)];

/// The grid that a map's tiles lie on, in pixels. It goes on without end, also beyond the map.
class TileGrid {
  TileGrid(Json json)
    : orientation = json.get('orientation'),
      tile = json.size('tile'),
      origin = json.vec('origin'),
      places = Places.of(json.box('places')),
      _ground = [...json.boxes('ground').map(Places.of)],
      staggersX = json.get<String?>('staggerAxis') == 'x',
      staggersEven = json.get<String?>('staggerIndex') == 'even',
      _hexSide = json.get<int?>('hexSide') ?? 0,
      _skew = json.has('skew') ? json.vec('skew') : const Vec(0, 0) {
    require(_hexSide >= 0, '"hexSide" is not valid');
  }

  /// `orthogonal`, `isometric`, `staggered`, `hexagonal` or `oblique`.
  final String orientation;
  final Vec tile;

  /// The centre of place 0,0, before its row or column is staggered.
  final Vec origin;

  /// The columns and rows that the map, or all maps of the world, lie in.
  final Places places;
  final List<Places> _ground;
  final bool staggersX, staggersEven;
  final int _hexSide;
  final Vec _skew;

  late final isHexagonal = orientation == 'hexagonal',
      isStaggered = isHexagonal || orientation == 'staggered';

  /// From one centre to the next, on a grid that is not staggered.
  late final _across = orientation == 'isometric' ? tile * 0.5 : Vec(tile.x, _skew.y);
  late final _down = orientation == 'isometric' ? Vec(-tile.x / 2, tile.y / 2) : Vec(_skew.x, tile.y);

  /// How far a slanted side reaches along a staggered row and across it. Tiled divides whole numbers here.
  late final _slant = Vec(
    (_swapped(tile).x ~/ 2).toDouble(),
    ((_swapped(tile).y - _hexSide) ~/ 2).toDouble(),
  );

  /// Directions are numbered round a place, so the opposite of one is half their count further on.
  int get directionCount => isHexagonal ? 6 : 8;
  bool isDiagonal(int direction) => !isHexagonal && direction.isOdd;
  bool isShifted(Place place) => isStaggered && (staggersX ? place.column : place.row).isOdd != staggersEven;

  /// A point on a level or upright border belongs to the place below it or right of it.
  Place placeAt(Vec point) {
    if (!isStaggered) {
      // Dividing last keeps a point on a border exact.
      final (fromCorner, area) = (point - (origin - (_across + _down) * 0.5), cross(_across, _down));
      return Place(
        _indexBelow(cross(fromCorner, _down) / area),
        _indexBelow(cross(_across, fromCorner) / area),
      );
    }
    final at = _swapped(point - origin);
    Place nearestIn(int row) {
      final shift = isShifted(Place(row, row)) ? _slant.x : 0;
      return _place(_indexBelow((at.x - shift + _slant.x) / (2 * _slant.x)), row);
    }

    // The point lies between the centres of two rows, and a slanted side parts them.
    final row = _indexBelow(at.y / (_slant.y + _hexSide));
    final upper = nearestIn(row), off = _swapped(point - centerOf(upper));
    final isAbove = (off.y - _hexSide / 2) * _slant.x + off.x.abs() * _slant.y < _slant.x * _slant.y;
    return isAbove ? upper : nearestIn(row + 1);
  }

  Vec centerOf(Place place) {
    final Place(:column, :row) = place;
    if (!isStaggered) {
      return Vec(
        origin.x + _across.x * column + _down.x * row,
        origin.y + _across.y * column + _down.y * row,
      );
    }
    final (along, across) = staggersX ? (row, column) : (column, row);
    return origin +
        _swapped(Vec((2 * along + (isShifted(place) ? 1 : 0)) * _slant.x, across * (_slant.y + _hexSide)));
  }

  Place neighbor(Place place, int direction) {
    final (along, across) = (isHexagonal ? _hexagons : (isStaggered ? _diamonds : _squares))[direction];
    return place +
        (isStaggered
            ? _place(floorDiv(along + (isShifted(place) ? 1 : 0), 2), across)
            : Place(along, across));
  }

  List<Place> neighborsOf(Place place, {required bool diagonal}) => [
    for (var way = 0; way < directionCount; way++)
      if (diagonal || !isDiagonal(way)) neighbor(place, way),
  ];

  /// Holds each place whose ground touches the box.
  Places placesUnder(Box box) {
    final corners = [box.topLeft, box.topRight, box.bottomLeft, box.bottomRight].map(placeAt).toList();
    final (columns, rows) = (corners.map((place) => place.column), corners.map((place) => place.row));
    return Places(
      columns.reduce(min),
      rows.reduce(min),
      columns.reduce(max) + 1,
      rows.reduce(max) + 1,
    ).grown(isStaggered ? 1 : 0);
  }

  /// Holds the centres of these places.
  Box centersOf(Places places) {
    final Places(:left, :top, :right, :bottom) = places.grown(isStaggered ? 1 : 0);
    return boxAround(
      [
        Place(left, top),
        Place(right - 1, top),
        Place(left, bottom - 1),
        Place(right - 1, bottom - 1),
      ].map(centerOf),
    );
  }

  /// The parts of [area] that are on the map.
  List<Places> groundIn(Places area) => [
    ...(_ground.isEmpty ? [places] : _ground).map(area.clipped).where((part) => !part.isEmpty),
  ];

  /// A grid that staggers its columns is one that staggers its rows, with x and y swapped.
  Vec _swapped(Vec vec) => staggersX ? Vec(vec.y, vec.x) : vec;
  Place _place(int along, int across) => staggersX ? Place(across, along) : Place(along, across);

  /// A game may ask about any point, even one that is not a number.
  static int _indexBelow(double value) =>
      value > -largestCoordinate ? min(value, largestCoordinate).floor() : -largestCoordinate;
}
