import 'dart:math';
import 'dart:typed_data';
import 'dart:ui';

import '../core/draw_list.dart';

/// A quad is a grid of 4 by 4 points, and a mesh counts its points in 16 bits.
const quadsPerMesh = 4096;

/// Under half a pixel, so that at zoom 1 no pixel's centre lies on the border's edge.
const _border = 0.45;

/// The two triangles of each of a quad's nine parts.
final _quadIndices = [
  for (final corner in const [0, 1, 2, 4, 5, 6, 8, 9, 10])
    for (final step in const [0, 1, 4, 1, 5, 4]) corner + step,
];

/// The triangles that draw [quads], each [grow] pixels larger on all sides.
///
/// A graphics card samples a little outside a triangle, and there lies the next frame of the atlas.
/// So each quad has a border that only repeats its edge, and the middle is exact.
/// A [rim] of bleed is safe to sample.
Vertices meshOf(List<Quad> quads, {required double grow, required double rim}) {
  final positions = Float32List(32 * quads.length), samples = Float32List(32 * quads.length);
  final indices = Uint16List(_quadIndices.length * quads.length);
  final inset = max(0.0, _border - rim);
  double stop(int index, double length, double outer) => switch (index) {
    0 => -outer,
    1 => inset,
    2 => length - inset,
    _ => length + outer,
  };

  var (point, index) = (0, 0);
  for (final Quad(:from, :to) in quads) {
    for (final corner in _quadIndices) {
      indices[index++] = point + corner;
    }
    for (var row = 0; row < 4; row++) {
      for (var column = 0; column < 4; column++, point++) {
        positions[2 * point] = to.left + stop(column, to.width, grow);
        positions[2 * point + 1] = to.top + stop(row, to.height, grow);
        samples[2 * point] = from.left + stop(column, from.width, -inset);
        samples[2 * point + 1] = from.top + stop(row, from.height, -inset);
      }
    }
  }
  return Vertices.raw(VertexMode.triangles, positions, textureCoordinates: samples, indices: indices);
}
