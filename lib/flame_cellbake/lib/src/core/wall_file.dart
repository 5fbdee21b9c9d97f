import 'dart:typed_data';

import 'errors.dart';
import 'geometry.dart';
import 'leb128.dart';

const _leaf = 0, _halvedInX = 1, _halvedInY = 2, _mostLevels = 100, _longestStep = 281474976710656;

/// One edge of a ring, in pixels. Lines are stored as rings too, and so are the parts of a solid that was cut.
/// An edge that only closes its ring is no wall. `solids` is how many have the ring as their outline.
typedef RingEdge = ({Vec from, Vec to, bool isWall, int solids, int? switchLayer});

/// `all.walls`: the shape of every wall of a map, as a tree of halved areas. Each fault is a [FormatException].
class WallFile {
  WallFile(this._bytes);

  final Uint8List _bytes;

  /// Visits whole rings: all that touch [area], and some more.
  void forEachEdgeNear(Box area, void Function(RingEdge edge) visit) {
    void visitNode(NumberReader node, int level) {
      final kind = node.take(level < _mostLevels ? _halvedInY : _leaf);
      if (kind == _leaf) return _visitLeaf(node, visit);
      final (least, most) = kind == _halvedInX ? (area.left, area.right) : (area.top, area.bottom);
      final (border, size) = (node.takeSigned(), node.take());
      require(node.at + size <= node.end, 'the file of walls is cut short');
      if (least <= border) visitNode(NumberReader(_bytes, node.at, node.at + size), level + 1);
      if (most >= border) visitNode(NumberReader(_bytes, node.at + size, node.end), level + 1);
    }

    if (_bytes.isNotEmpty) visitNode(NumberReader(_bytes), 0);
  }

  static void _visitLeaf(NumberReader leaf, void Function(RingEdge edge) visit) {
    // Bit 0 is set when a number counts thousandths of a pixel, and clear when it counts pixels.
    int thousandthsIn(int number) => fromZigzag(number ~/ 2) * (number.isOdd ? 1 : 1000);
    var (x, y) = (0, 0);
    while (!leaf.isDone) {
      final (layer, solids, count) = (leaf.take(), leaf.take(), leaf.take());
      final switchLayer = layer == 0 ? null : layer - 1;
      Vec? first, last;
      var isWall = true;
      void lineTo(Vec to) =>
          visit((from: last!, to: to, isWall: isWall, solids: solids, switchLayer: switchLayer));
      for (var i = 0; i < count; i++) {
        final across = leaf.take(_longestStep);
        x += thousandthsIn(across ~/ 2);
        y += thousandthsIn(leaf.take(_longestStep));
        final point = Vec(x / 1000, y / 1000);
        first == null ? first = point : lineTo(point);
        last = point;
        isWall = across.isEven;
      }
      if (first != null) lineTo(first);
    }
  }
}
