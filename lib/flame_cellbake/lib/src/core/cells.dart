import 'dart:math';

import 'animation.dart';
import 'geometry.dart';
import 'manifest.dart';
import 'objects.dart';
import 'textures.dart';

/// The object grid streams like one more plane, under this index.
const objectPlane = -1;

/// What may show in any view is one cell, 0-0, of one more: entities with parallax, and the atlases of live tiles.
const parallaxPlane = -2;

/// The unit of loading. Each plane has its own cells, since parallax shows each at another place.
/// A repeating image is the one cell, 0-0, of its plane.
///
/// It is no record, since as JavaScript those are slow to compare and to hash.
class CellKey {
  const CellKey(this.plane, this.column, this.row);

  final int plane, column, row;

  @override
  bool operator ==(Object other) =>
      other is CellKey && other.plane == plane && other.column == column && other.row == row;
  @override
  int get hashCode => (plane & 0x3ff) << 20 | (column & 0x3ff) << 10 | row & 0x3ff;
}

/// Cells of one plane, from the first column and row to the last ones, which are included.
class CellRange {
  const CellRange({
    required this.plane,
    required this.left,
    required this.top,
    required this.right,
    required this.bottom,
  });

  final int plane, left, top, right, bottom;

  @override
  bool operator ==(Object other) =>
      other is CellRange &&
      other.plane == plane &&
      other.left == left &&
      other.top == top &&
      other.right == right &&
      other.bottom == bottom;
  @override
  int get hashCode => Object.hash(plane, left, top, right, bottom);

  bool contains(CellKey key) =>
      key.plane == plane && key.column >= left && key.column <= right && key.row >= top && key.row <= bottom;

  CellKey keyAt(Point<int> place) => CellKey(plane, place.x, place.y);

  CellRange spanning(CellRange other) => CellRange(
    plane: plane,
    left: min(left, other.left),
    top: min(top, other.top),
    right: max(right, other.right),
    bottom: max(bottom, other.bottom),
  );

  bool meets(CellRange other) =>
      other.plane == plane &&
      other.left <= right &&
      left <= other.right &&
      other.top <= bottom &&
      top <= other.bottom;

  /// A far object can make it billions, so nothing may try every key without asking this.
  double get count => max(0, right - left + 1).toDouble() * max(0, bottom - top + 1);

  Iterable<CellKey> get keys sync* {
    for (var column = left; column <= right; column++) {
      for (var row = top; row <= bottom; row++) {
        yield CellKey(plane, column, row);
      }
    }
  }
}

/// Where the cells lie, in pixels.
extension CellGrids on Manifest {
  Vec cellSizeOf(int plane) => plane < 0 ? objectCellSize : cellSize;

  /// Whether the cell 0-0 holds all of the plane, and may show in any view.
  bool isOneCell(int plane) => plane == parallaxPlane || (plane >= 0 && planes[plane].repeating != null);

  Box boxOf(CellKey key) {
    final size = cellSizeOf(key.plane);
    return Box(key.column * size.x, key.row * size.y, size.x, size.y);
  }

  /// The outermost object cells own all that lies beyond them.
  Box ownedBy(CellKey key) {
    const far = 1e12;
    final box = boxOf(key);
    return Box.fromPoints(
      Vec(key.column == objectColumns[0] ? -far : box.left, key.row == objectRows[0] ? -far : box.top),
      Vec(key.column == objectColumns[1] ? far : box.right, key.row == objectRows[1] ? far : box.bottom),
    );
  }

  /// The part of a plane that a view shows.
  Box areaOn(int plane, Box view) =>
      plane >= 0 && planes[plane].hasParallax ? view.shifted(planes[plane].shiftIn(view) * -1) : view;

  /// The cells of a plane that show in [view], or lie within [reach] cells of it.
  CellRange cellsRound(int plane, Box view, double reach) {
    if (isOneCell(plane)) return CellRange(plane: plane, left: 0, top: 0, right: 0, bottom: 0);
    final size = cellSizeOf(plane);
    final area = areaOn(plane, view), across = size.x * reach, down = size.y * reach;
    final left = area.left - across, right = area.right + across;
    final top = area.top - down, bottom = area.bottom + down;
    if (plane == objectPlane) {
      return CellRange(
        plane: plane,
        left: (left / size.x).floor().clamp(objectColumns[0], objectColumns[1]),
        top: (top / size.y).floor().clamp(objectRows[0], objectRows[1]),
        right: (right / size.x).floor().clamp(objectColumns[0], objectColumns[1]),
        bottom: (bottom / size.y).floor().clamp(objectRows[0], objectRows[1]),
      );
    }
    return CellRange(
      plane: plane,
      left: (max(left, pictureBounds.left) / size.x).floor(),
      top: (max(top, pictureBounds.top) / size.y).floor(),
      right: (min(right, pictureBounds.right) / size.x).floor(),
      bottom: (min(bottom, pictureBounds.bottom) / size.y).floor(),
    );
  }
}

/// A cell in memory.
class Cell {
  Cell(this.key);

  final CellKey key;

  Texture? picture;

  /// Where the picture's top-left corner lies in the world. It may hold only a part of the cell, and its
  /// rim of bleed lies outside the cell.
  Vec pictureCorner = const Vec(0, 0);

  /// The part of the picture that lies in the cell, in the world and in the texture. Null until it is drawn.
  ({Box inWorld, Box inTexture})? picturePart;
  List<TileAnimation> animations = const [];
  CellObjects? objects;

  /// What live tiles make in an object cell. Null until that is needed, and when it is out of date.
  CellObjects? liveShapes;

  /// Each lets go of one of the cell's textures.
  final releases = <void Function()>[];

  bool get hasWalls => objects?.walls.isNotEmpty ?? false;

  void dispose() {
    while (releases.isNotEmpty) {
      releases.removeLast()();
    }
  }
}
