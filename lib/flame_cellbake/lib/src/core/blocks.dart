import 'dart:typed_data';

import 'errors.dart';
import 'geometry.dart';
import 'leb128.dart';
import 'manifest.dart';

const _mostCoats = 8;

/// The block of this [number], which is the [index]th of a page, and where its top-left corner lies in the world.
/// One that [isOnTop] belongs to a further coat, and is blended onto those before it.
class PlacedBlock {
  PlacedBlock._(this.number, this.page, this.index, this.to, {required this.isOnTop});

  final int number, page, index;
  final Vec to;
  final bool isOnTop;
}

/// Reads a `.blocks` file, which covers [area] of the world. Gives the blocks in the order of drawing.
List<PlacedBlock> readBlocks(Uint8List bytes, BlockGrid grid, Box area) {
  final Vec(x: width, y: height) = grid.size;
  final left = area.left - (area.left - grid.origin.x) % width;
  final top = area.top - (area.top - grid.origin.y) % height;
  final columns = ((area.right - left) / width).ceil();
  final places = columns * ((area.bottom - top) / height).ceil();
  final reader = NumberReader(bytes);
  final numbers = [
    for (var count = 0; !reader.isDone && count <= _mostCoats * places; count++) reader.take(),
  ];
  require(numbers.length <= _mostCoats * places, 'a cell has too many blocks');
  require(numbers.isNotEmpty && numbers.length % places == 0, 'a cell has too few blocks');

  final blocks = <PlacedBlock>[];
  for (var at = 0; at < numbers.length; at++) {
    if (numbers[at] == 0) continue;
    var page = 0, index = numbers[at] - 1;
    while (page < grid.pages.length && index >= grid.pages[page]) {
      index -= grid.pages[page++];
    }
    require(page < grid.pages.length, 'a block is on no page');
    final to = Vec(left + at % columns * width, top + at % places ~/ columns * height);
    blocks.add(PlacedBlock._(numbers[at], page, index, to, isOnTop: at >= places));
  }
  return blocks;
}

/// Where a block lies on a page of [pageSize].
Box blockOnPage(int index, BlockGrid grid, Vec pageSize) {
  final Vec(x: width, y: height) = grid.size;
  final columns = pageSize.x ~/ width;
  require(index < columns * (pageSize.y ~/ height), 'a block lies outside its page');
  return Box(index % columns * width, index ~/ columns * height, width, height);
}
