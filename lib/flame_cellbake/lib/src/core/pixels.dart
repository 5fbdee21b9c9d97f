import 'dart:math';
import 'dart:typed_data';

import 'blend.dart';
import 'geometry.dart';
import 'png.dart';

final _zeros = Uint32List(1 << 14);

/// Holds a row that is about to be blended.
var _row = Uint32List(0);

/// An image in memory.
///
/// Blocks are put together here and not by the engine, which on the web would stop to wait for the GPU.
class Pixels {
  Pixels(this.width, this.height) : values = Uint32List(width * height);

  /// A clear image in the first part of [memory].
  Pixels.within(Uint32List memory, this.width, this.height)
    : values = Uint32List.sublistView(memory, 0, width * height) {
    clear();
  }

  final int width, height;

  /// Row by row, four bytes of RGBA to a pixel, with straight alpha.
  final Uint32List values;

  /// Copies the rectangle [from] of [source], which must hold it, or blends it if it [isOnTop].
  /// What falls outside this image is left out.
  void draw(Png source, Box from, Vec to, {bool isOnTop = false}) {
    final (dx, dy) = ((from.left - to.x).toInt(), (from.top - to.y).toInt());
    final (left, right) = (max(to.x.toInt(), 0), min((to.x + from.width).toInt(), width));
    final (top, bottom) = (max(to.y.toInt(), 0), min((to.y + from.height).toInt(), height));
    if (left >= right) return;
    if (isOnTop && _row.length < right - left) _row = Uint32List(right - left);
    for (var y = top; y < bottom; y++) {
      final at = y * width + left;
      source.copyRow(left + dx, y + dy, right - left, isOnTop ? _row : values, isOnTop ? 0 : at);
      if (isOnTop) _blend(_row, right - left, at);
    }
  }

  /// Copies all of [source], which must fit.
  void paste(Pixels source, Vec to) {
    for (var y = 0; y < source.height; y++) {
      final at = ((to.y + y) * width + to.x).toInt();
      values.setRange(at, at + source.width, source.values, y * source.width);
    }
  }

  void clear() {
    // As JavaScript, `fillRange` is a slow loop, and `setRange` is one call.
    for (var at = 0; at < values.length; at += _zeros.length) {
      values.setRange(at, min(at + _zeros.length, values.length), _zeros);
    }
  }

  /// Turns straight alpha into the premultiplied kind, which an engine takes. Tells whether all is opaque.
  bool premultiply() {
    final values = this.values;
    var isOpaque = true;
    for (var at = 0; at < values.length; at++) {
      if (values[at] >= opaque) continue;
      isOpaque = false;
      if (values[at] != 0) values[at] = premultiplied(values[at]);
    }
    return isOpaque;
  }

  /// Fills what lies outside [area] with the nearest pixel inside.
  void repeatEdgesOf(Box area) {
    final (left, right) = (max(area.left.toInt(), 0), min(area.right.toInt(), width));
    final (top, bottom) = (max(area.top.toInt(), 0), min(area.bottom.toInt(), height));
    for (var row = top * width; row < bottom * width; row += width) {
      values
        ..fillRange(row, row + left, values[row + left])
        ..fillRange(row + right, row + width, values[row + right - 1]);
    }
    for (var y = 0; y < height; y++) {
      final nearest = y.clamp(top, bottom - 1);
      if (nearest != y) values.setRange(y * width, (y + 1) * width, values, nearest * width);
    }
  }

  /// What to draw in `darken` mode before these pixels are added, for a layer whose opacity [fade] is in them.
  ///
  /// Tiled clamps a sum to white and fades it afterwards, which no one blend mode does. Darkening takes from
  /// the backdrop just what the plain sum would have too much.
  Pixels ceiling(double fade) {
    final ceiling = Pixels(width, height);
    final alpha = max(1, (255 * fade).round());
    for (var at = 0; at < values.length; at++) {
      final light = premultiplied(values[at]);
      if (light & 0xffffff == 0) continue;
      var pixel = alpha << 24;
      for (var shift = 0; shift < 24; shift += 8) {
        pixel |= max(0, 255 - ((light >>> shift & 255) * 255 + (alpha >> 1)) ~/ alpha) << shift;
      }
      ceiling.values[at] = pixel;
    }
    return ceiling;
  }

  void _blend(Uint32List row, int count, int at) {
    final values = this.values;
    for (var x = 0; x < count; x++) {
      final alpha = row[x] >>> 24;
      if (alpha != 0) values[at + x] = alpha == 255 ? row[x] : over(row[x], values[at + x]);
    }
  }
}
