import 'dart:math';
import 'dart:typed_data';

import 'geometry.dart';

/// An image in memory.
///
/// Blocks are put together here and not by the engine, which on the web would stop to wait for the GPU.
class Pixels {
  Pixels(this.width, this.height, [Uint32List? values]) : values = values ?? Uint32List(width * height);

  final int width, height;

  /// Row by row, four bytes of RGBA to a pixel.
  final Uint32List values;

  Vec get size => Vec(width.toDouble(), height.toDouble());

  /// Copies the rectangle [from] of [source], which must hold it. What falls outside this image is left out.
  void copy(Pixels source, Box from, Vec to) {
    final (dx, dy) = ((from.left - to.x).toInt(), (from.top - to.y).toInt());
    final (left, right) = (max(to.x.toInt(), 0), min((to.x + from.width).toInt(), width));
    final (top, bottom) = (max(to.y.toInt(), 0), min((to.y + from.height).toInt(), height));
    for (var y = top; y < bottom; y++) {
      final (row, sourceRow) = (y * width, (y + dy) * source.width + dx);
      for (var x = left; x < right; x++) {
        values[row + x] = source.values[sourceRow + x];
      }
    }
  }
}
