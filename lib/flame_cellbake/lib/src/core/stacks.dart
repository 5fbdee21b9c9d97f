import 'dart:math';
import 'dart:typed_data';

import 'averages.dart';
import 'blend.dart';
import 'blocks.dart';
import 'errors.dart';
import 'geometry.dart';
import 'manifest.dart';
import 'pixels.dart';
import 'png.dart';
import 'tiles.dart';

/// A rectangle of a PNG of the pack, drawn on the map. It does not need that PNG to be unpacked.
class Stamp {
  Stamp(this.file, Box from, Vec to, {this.flips = const Flips(0), this.opacity = 1})
    : _name = '$file ${from.left} ${from.top} ${from.width} ${from.height} ${flips.bits} $opacity',
      _fromIn = ((_) => from),
      box = Box.fromPoints(to, to + flips.sizeOf(Vec(from.width, from.height)));

  Stamp.ofBlock(PlacedBlock block, BlockGrid grid, this.opacity)
    : file = grid.pageFiles[block.page],
      flips = const Flips(0),
      _name = opacity == 1 ? '${block.number}' : '${block.number} $opacity',
      _fromIn = ((page) => blockOnPage(block.index, grid, page.size)),
      box = Box(block.to.x, block.to.y, grid.size.x, grid.size.y);

  final String file;
  final Flips flips;
  final double opacity;
  final Box box;

  /// The same for all that look alike.
  final String _name;
  final Box Function(Png source) _fromIn;

  /// [target] shows [area] of the map.
  void _drawOn(Pixels target, Box area, Png source, {required bool isOnTop}) {
    final from = _fromIn(source);
    require(source.box.containsRectangle(from), '$file is too small');
    if (flips.bits == 0 && opacity == 1) {
      return target.draw(source, from, box.topLeft - area.topLeft, isOnTop: isOnTop);
    }
    final shown = box.intersection(area)!, size = Vec(box.width, box.height);
    final part = flips.inverse.partOf(shown.shifted(box.topLeft * -1), size).shifted(from.topLeft);
    final plain = Pixels(part.width.toInt(), part.height.toInt())..draw(source, part, const Vec(0, 0));
    final (width, height, signs) = (shown.width.toInt(), shown.height.toInt(), flips.signs);
    final first = ((shown.top - area.top) * target.width + shown.left - area.left).toInt();
    for (var y = 0; y < height; y++) {
      for (var x = 0; x < width; x++) {
        final across = signs.x < 0 ? width - 1 - x : x, down = signs.y < 0 ? height - 1 - y : y;
        final pixel = plain.values[flips.swaps ? across * plain.width + down : down * plain.width + across];
        final at = first + y * target.width + x;
        target.values[at] = over(faded(pixel, opacity), target.values[at]);
      }
    }
  }
}

/// All that is drawn on one small rectangle of the map, from the bottom up.
class Stack {
  Stack._(this.box, this._name);

  final Box box;
  final stamps = <Stamp>[];

  /// The same for all stacks whose averages are equal.
  String _name;
}

/// Reduces stacks, and each distinct one only once. A map has few, so that is what makes zooming out quick.
class Stacks {
  Stacks(BlockGrid? blocks)
    : _origin = blocks?.origin ?? const Vec(0, 0),
      _size = blocks?.size ?? const Vec(32, 32);

  /// A stack's name and the objects round its sums take about this many bytes.
  static const _overhead = 300, _mostBytes = 8 << 20;

  /// The grid along which stamps are cut.
  final Vec _origin, _size;
  final _known = <String, Averages>{};
  var _bytes = 0;
  late final _memory = Uint32List(pixelsOfOne);

  int get pixelsOfOne => (_size.x * _size.y).toInt();

  /// The stacks that [stamps] make in [area].
  Iterable<Stack> cut(List<Stamp> stamps, Box area, int reduction) {
    final Vec(x: width, y: height) = _size;
    final left = area.left - (area.left - _origin.x) % width,
        top = area.top - (area.top - _origin.y) % height;
    final columns = ((area.right - left) / width).ceil(), rows = ((area.bottom - top) / height).ceil();
    final stacks = List<Stack?>.filled(columns * rows, null);
    for (final stamp in stamps) {
      final box = stamp.box;
      if (!box.overlaps(area)) continue;
      final right = min(box.right, area.right), bottom = min(box.bottom, area.bottom);
      for (var row = max(0, (box.top - top) ~/ height); top + row * height < bottom; row++) {
        for (var column = max(0, (box.left - left) ~/ width); left + column * width < right; column++) {
          final stack = stacks[row * columns + column] ??= _start(
            Box(left + column * width, top + row * height, width, height),
            area,
            reduction,
          );
          final dx = box.left - stack.box.left, dy = box.top - stack.box.top;
          stack
            ..stamps.add(stamp)
            .._name += dx == 0 && dy == 0 ? ';${stamp._name}' : ';${stamp._name}@$dx,$dy';
        }
      }
    }
    return stacks.nonNulls;
  }

  /// Null unless such a stack has been reduced.
  Averages? find(Stack stack) => _known[stack._name];

  Averages reduce(Stack stack, int reduction, Map<String, Png> sources) {
    final pixels = Pixels.within(_memory, stack.box.width.toInt(), stack.box.height.toInt());
    for (final stamp in stack.stamps) {
      stamp._drawOn(pixels, stack.box, sources[stamp.file]!, isOnTop: stamp != stack.stamps.first);
    }
    final averages = Averages(stack.box, reduction)..addPixels(pixels);
    if (_bytes > _mostBytes) clear();
    _bytes += averages.lengthInBytes + _overhead;
    return _known[stack._name] = averages;
  }

  void clear() {
    _known.clear();
    _bytes = 0;
  }

  Stack _start(Box square, Box area, int reduction) {
    final box = area.containsRectangle(square) ? square : square.intersection(area)!;
    // Where the first reduced pixel ends.
    final across = min(box.width, reduction - box.left % reduction);
    final down = min(box.height, reduction - box.top % reduction);
    final isUsual =
        identical(box, square) && across == min(box.width, reduction) && down == min(box.height, reduction);
    return Stack._(box, isUsual ? '$reduction' : '$reduction ${box.width} ${box.height} $across $down');
  }
}
