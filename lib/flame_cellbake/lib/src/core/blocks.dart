import 'dart:typed_data';

import 'errors.dart';
import 'geometry.dart';
import 'manifest.dart';

/// The [index]th block of a page, and where its top-left corner lies in the world.
typedef PlacedBlock = ({int index, Vec to});

/// Reads a `.blocks` file, which covers [area] of the world. Gives the blocks by the number of their page.
Map<int, List<PlacedBlock>> readBlocks(Uint8List bytes, BlockGrid grid, Box area) {
  final numbers = _leb128(bytes).iterator;
  final Vec(x: width, y: height) = grid.size;
  final byPage = <int, List<PlacedBlock>>{};
  for (var y = -((area.top - grid.origin.y) % height); y < area.height; y += height) {
    for (var x = -((area.left - grid.origin.x) % width); x < area.width; x += width) {
      require(numbers.moveNext(), 'a cell has too few blocks');
      if (numbers.current == 0) continue;
      var (page, index) = (0, numbers.current - 1);
      while (page < grid.pages.length && index >= grid.pages[page]) {
        index -= grid.pages[page++];
      }
      require(page < grid.pages.length, 'a block is on no page');
      (byPage[page] ??= []).add((index: index, to: area.topLeft + Vec(x, y)));
    }
  }
  require(!numbers.moveNext(), 'a cell has too many blocks');
  return byPage;
}

/// Where a block lies on a page of [pageSize].
Box blockOnPage(int index, BlockGrid grid, Vec pageSize) {
  final Vec(x: width, y: height) = grid.size;
  final columns = pageSize.x ~/ width;
  require(index < columns * (pageSize.y ~/ height), 'a block lies outside its page');
  return Box(index % columns * width, index ~/ columns * height, width, height);
}

Iterable<int> _leb128(Uint8List bytes) sync* {
  var (number, shift) = (0, 0);
  for (final byte in bytes) {
    // JavaScript shifts only 32 bits, which is more than any pack needs.
    require(shift < 28 || byte < 8, 'a block is on no page');
    number |= (byte & 0x7f) << shift;
    shift += 7;
    if (byte < 0x80) {
      yield number;
      (number, shift) = (0, 0);
    }
  }
}
