import 'dart:math';
import 'dart:typed_data';

import 'geometry.dart';
import 'pixels.dart';

/// What some of the map's pixels add to each reduced pixel that they lie in.
///
/// The colours are weighted by alpha, and are only ever added. So parts that meet inside a reduced pixel
/// leave no seam.
class Averages {
  /// Clear ones for [area] of the map, in the first part of [memory] if that is given.
  Averages(Box area, this.reduction, [Float32List? memory])
    : _area = area,
      width = (area.right / reduction).ceil() - (area.left / reduction).floor(),
      height = (area.bottom / reduction).ceil() - (area.top / reduction).floor() {
    _sums = memory ?? Float32List(4 * width * height);
  }

  final Box _area;
  final int reduction, width, height;

  /// Red, green, blue and alpha, row by row.
  late final Float32List _sums;

  int get lengthInBytes => _sums.lengthInBytes;

  /// [pixels] show the whole area at full size.
  void addPixels(Pixels pixels) {
    final values = pixels.values, sums = _sums, columns = pixels.width;
    final firstRun = reduction - (_area.left % reduction).toInt(), top = (_area.top % reduction).toInt();
    for (var y = 0, from = 0; y < pixels.height; y++) {
      var at = 4 * width * ((top + y) ~/ reduction);
      for (var left = columns, run = firstRun; left > 0; left -= run, run = reduction, at += 4) {
        var red = 0, green = 0, blue = 0, alphas = 0;
        for (final end = from + (run < left ? run : left); from < end; from++) {
          final pixel = values[from], alpha = pixel >>> 24;
          red += (pixel & 255) * alpha;
          green += (pixel >>> 8 & 255) * alpha;
          blue += (pixel >>> 16 & 255) * alpha;
          alphas += alpha;
        }
        sums[at] += red;
        sums[at + 1] += green;
        sums[at + 2] += blue;
        sums[at + 3] += alphas;
      }
    }
  }

  /// Adds those of an area whose top-left lies at [corner] of the map.
  void add(Averages part, Vec corner) {
    final left = (corner.x / reduction).floor() - (_area.left / reduction).floor();
    final top = (corner.y / reduction).floor() - (_area.top / reduction).floor();
    final sums = _sums, added = part._sums;
    for (var y = 0, from = 0; y < part.height; y++) {
      for (var at = 4 * ((top + y) * width + left), end = at + 4 * part.width; at < end; at++) {
        sums[at] += added[from++];
      }
    }
  }

  /// Moves the rows from [first] until [end] into [target], whose top-left lies at [corner] of the map.
  /// That leaves them clear. Tells whether anything shows in them.
  bool moveRows(int first, int end, Pixels target, Vec corner) {
    final Vec(x: left, y: top) = (_area.topLeft - corner) * (1 / reduction);
    final sums = _sums, values = target.values, share = 1 / reduction / reduction;
    var showsAnything = false;
    for (var y = first, from = 4 * first * width; y < end; y++) {
      for (var x = 0, at = ((top + y) * target.width + left).toInt(); x < width; x++, at++, from += 4) {
        final alphas = sums[from + 3];
        values[at] = 0;
        if (alphas == 0) continue;
        showsAnything = true;
        values[at] =
            _byte(sums[from] / alphas) |
            _byte(sums[from + 1] / alphas) << 8 |
            _byte(sums[from + 2] / alphas) << 16 |
            _byte(alphas * share) << 24;
        sums[from] = sums[from + 1] = sums[from + 2] = sums[from + 3] = 0;
      }
    }
    return showsAnything;
  }

  static int _byte(double value) => min(value + 0.5, 255.0).toInt();
}
