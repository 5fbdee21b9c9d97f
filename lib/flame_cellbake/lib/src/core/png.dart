import 'dart:typed_data';

import 'errors.dart';
import 'geometry.dart';
import 'pacer.dart';
import 'zip.dart';

const _rgb = 2, _indexed = 3, _rgba = 6;
const _signatureBytes = 8, _largestArea = 1 << 28;

/// The passes of an interlaced PNG: the first column and row of each, and the steps between them.
const _adam7 = [
  (0, 0, 8, 8),
  (4, 0, 8, 8),
  (0, 4, 4, 8),
  (2, 0, 4, 4),
  (0, 2, 2, 4),
  (1, 0, 2, 2),
  (0, 1, 1, 2),
];

/// An unpacked PNG, of the kinds that cellbake writes. Each fault is a [FormatException].
///
/// Flutter's decoder makes textures, which are slow to read back and which a phone may shrink. Here a page
/// also stays at about one byte a pixel, and only the blocks that a cell needs are coloured.
class Png {
  Png._(this.width, this.height, this._bytesPerPixel, this._palette) : _stride = 1 + width * _bytesPerPixel;

  static Future<Png> decode(Uint8List file, Pacer pacer) async {
    final chunks = _chunksOf(file);
    final header = _headerOf(chunks);
    final (width, height) = (header.getUint32(0), header.getUint32(4));
    final (depth, type, isInterlaced) = (header.getUint8(8), header.getUint8(9), header.getUint8(12) != 0);
    final bitsPerPixel = switch ((type, depth)) {
      (_indexed, 1 || 2 || 4 || 8) when !isInterlaced => depth,
      (_rgb, 8) => 24,
      (_rgba, 8) => 32,
      _ => throw const FormatException('cellbake writes no PNG of this kind'),
    };
    final data = chunks['IDAT'] ?? Uint8List(0);
    require(width > 0 && height > 0 && width * height <= _largestArea && data.length > 6, 'it has no pixels');

    final png = Png._(width, height, (bitsPerPixel + 7) >> 3, _paletteOf(chunks['PLTE'], chunks['tRNS']));
    // Without zlib's header and checksum: the pack has checksums of its own.
    final deflated = Uint8List.sublistView(data, 2, data.length - 4);
    final rows = await pacer.step(() => inflateUpTo(deflated, (png._stride + _adam7.length) * height));
    if (isInterlaced) return png.._rows = await png._deinterlace(rows, pacer);
    final stride = 1 + (width * bitsPerPixel + 7) ~/ 8;
    await png._unfilter(rows, 0, stride, height, pacer);
    png._rows = bitsPerPixel < 8 ? await png._widen(rows, stride, bitsPerPixel, pacer) : rows;
    return png;
  }

  final int width, height;
  final int _bytesPerPixel;
  final Uint32List _palette;

  /// Each row is the byte that named its filter, and then its pixels.
  final int _stride;
  late final Uint8List _rows;

  late final size = Vec(width.toDouble(), height.toDouble());
  Box get box => Box(0, 0, width.toDouble(), height.toDouble());
  int get lengthInBytes => _rows.length;

  /// Writes [count] pixels, from column [x] of row [y], to [target] from [at], as RGBA.
  void copyRow(int x, int y, int count, Uint32List target, int at) {
    final rows = _rows, palette = _palette, step = _bytesPerPixel;
    final first = y * _stride + 1 + x * step;
    if (step == 1) {
      for (var index = 0; index < count; index++) {
        target[at + index] = palette[rows[first + index]];
      }
    } else {
      for (var index = 0, from = first; index < count; index++, from += step) {
        target[at + index] = _pixelAt(rows, from, step == 4 ? rows[from + 3] : 255);
      }
    }
  }

  /// Gives each pixel a byte of its own, since a page is copied from many times.
  Future<Uint8List> _widen(Uint8List packed, int stride, int bits, Pacer pacer) async {
    final rows = Uint8List(_stride * height), mask = (1 << bits) - 1;
    await pacer.inSteps(height, 2 * width, (first, end) {
      for (var y = first; y < end; y++) {
        for (var x = 0, bit = 0; x < width; x++, bit += bits) {
          rows[y * _stride + 1 + x] = packed[y * stride + 1 + (bit >>> 3)] >>> (8 - bits - (bit & 7)) & mask;
        }
      }
    });
    return rows;
  }

  /// Undoes, in place, the filters of [count] rows that begin at [start].
  Future<void> _unfilter(Uint8List rows, int start, int stride, int count, Pacer pacer) async {
    require(start + stride * count <= rows.length, 'it is cut short');
    final step = _bytesPerPixel;
    await pacer.inSteps(count, stride, (first, end) {
      for (var y = first, row = start + first * stride; y < end; y++, row += stride) {
        if (rows[row] == 0) continue;
        require(rows[row] == 4, 'cellbake writes no PNG of this kind');
        for (var x = 1, at = row + 1; x < stride; x++, at++) {
          final left = x > step ? rows[at - step] : 0, above = y > 0 ? rows[at - stride] : 0;
          rows[at] += _paeth(left, above, x > step && y > 0 ? rows[at - stride - step] : 0);
        }
      }
    });
  }

  Future<Uint8List> _deinterlace(Uint8List passes, Pacer pacer) async {
    final step = _bytesPerPixel;
    require(passes.length >= width * height * step, 'it is cut short');
    final rows = Uint8List(_stride * height);
    var from = 0;
    for (final (left, top, across, down) in _adam7.where((pass) => pass.$1 < width)) {
      final stride = 1 + (width - left + across - 1) ~/ across * step,
          count = (height - top + down - 1) ~/ down;
      await _unfilter(passes, from, stride, count, pacer);
      await pacer.inSteps(count, stride, (first, end) {
        for (var y = top + first * down; y < top + end * down; y += down) {
          from++;
          for (var x = left; x < width; x += across) {
            for (var channel = 0; channel < step; channel++) {
              rows[y * _stride + 1 + x * step + channel] = passes[from++];
            }
          }
        }
      });
    }
    return rows;
  }
}

/// By their names. cellbake writes each chunk once.
Map<String, Uint8List> _chunksOf(Uint8List file) {
  final chunks = <String, Uint8List>{};
  final numbers = ByteData.sublistView(file);
  for (var at = _signatureBytes; at + 12 <= file.length;) {
    final end = at + 8 + numbers.getUint32(at);
    require(end <= file.length, 'it is cut short');
    chunks[String.fromCharCodes(file, at + 4, at + 8)] = Uint8List.sublistView(file, at + 8, end);
    at = end + 4;
  }
  return chunks;
}

ByteData _headerOf(Map<String, Uint8List> chunks) {
  require(chunks['IHDR']?.length == 13, 'it is no PNG');
  return ByteData.sublistView(chunks['IHDR']!);
}

Uint32List _paletteOf(Uint8List? colors, Uint8List? alphas) {
  final palette = Uint32List(256);
  for (var index = 0; colors != null && index < 256 && 3 * index + 2 < colors.length; index++) {
    palette[index] = _pixelAt(colors, 3 * index, alphas?.elementAtOrNull(index) ?? 255);
  }
  return palette;
}

int _pixelAt(Uint8List rgb, int at, int alpha) =>
    rgb[at] | rgb[at + 1] << 8 | rgb[at + 2] << 16 | alpha << 24;

int _paeth(int left, int above, int corner) {
  final toLeft = (above - corner).abs(), toAbove = (left - corner).abs();
  final toCorner = (left + above - 2 * corner).abs();
  if (toLeft <= toAbove && toLeft <= toCorner) return left;
  return toAbove <= toCorner ? above : corner;
}
