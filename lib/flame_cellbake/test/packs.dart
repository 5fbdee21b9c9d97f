// Small packs for tests, written without cellbake and without Flutter.
import 'dart:convert';
import 'dart:math';
import 'dart:typed_data';

import 'package:flame_cellbake/src/core/zip.dart';

/// The side of a cell, in pixels.
const cellSide = 100;

/// A pack of a map that is [columns] cells wide and one high. A file is text or bytes.
Uint8List packOf(Map<String, Object> files, {int columns = 40, Map<String, Object?> manifest = const {}}) {
  final distinct = [...files.values.toSet()];
  final contents = [for (final file in distinct) file is String ? utf8.encode(file) : file as List<int>];
  return zipOf({
    for (final (number, content) in contents.indexed) '$number.bin': content,
    'manifest.json': utf8.encode(
      jsonEncode({
        'format': 1,
        'pack': 2,
        'cell': [cellSide, cellSide],
        'objectCell': [cellSide, cellSide],
        'objectGrid': {
          'columns': [0, columns - 1],
          'rows': [0, 0],
        },
        'bleed': 0,
        'srcPrefix': '',
        'bounds': [0, 0, columns * cellSide, cellSide],
        'mapBounds': [0, 0, columns * cellSide, cellSide],
        'background': '',
        'class': '',
        'planes': [plane('down'), plane('high', side: 'high')],
        'files': {
          for (final (name, number) in files.keys.map((name) => (name, distinct.indexOf(files[name]!))))
            name: [number, 0, contents[number].length],
        },
        ...manifest,
      }),
    ),
  });
}

Map<String, Object?> plane(String name, {String side = 'down', Map<String, Object?> more = const {}}) => {
  'name': name,
  'side': side,
  'blend': 'normal',
  'parallax': [1, 1],
  ...more,
};

/// An image that repeats along x.
Map<String, Object?> repeatingPlane(String file, int width, int height) => plane(
  'sky',
  more: {
    'image': file,
    'offset': [0, 0],
    'size': [width, height],
    'repeat': [true, false],
  },
);

/// What the index says of an [entity].
Map<String, Object?> indexEntry(int id, String name, int x) => {
  'id': id,
  'name': name,
  'class': '',
  'box': [x, 40, 20, 20],
  'cell': [x ~/ cellSide, 0],
};

/// One cell's piece of a level floor at y = 80.
String floorIn(int column) {
  final x = column * cellSide;
  return '<o nm="" p="$x,80 ${x + 100},80" gp="${x - 100},80" gn="${x + 200},80"/>';
}

Map<String, Object?> separateLayer(String name, {bool on = true}) => {
  'name': name,
  'kind': 'tiles',
  'class': '',
  'visible': on,
  'on': on,
};

/// An entity of 20 by 20 px, as an `.objXml` file has it.
String entity(int id, String name, int x, {int y = 40, String className = '', String inside = ''}) =>
    '<o nm="$name" cl="$className" id="$id" x="$x" y="$y" w="20" h="20" shp="rectangle" lyr="things">$inside</o>';

/// A still frame of 20 by 20 px from the top-left of [atlas].
String still(String atlas, int x, {int y = 40}) =>
    '<an src="$atlas" w="20" h="20"><fr dr="1" cl="0" rw="0"/><ps x="$x" y="$y"/></an>';

/// A clear PNG of RGBA, in which [colorAt] may give a pixel the colour 0xAARRGGBB.
Uint8List rgbaPng(int width, int height, [int Function(int x, int y)? colorAt]) {
  final stride = 1 + 4 * width, rows = ByteData(stride * height);
  for (var y = 0; colorAt != null && y < height; y++) {
    for (var x = 0; x < width; x++) {
      final color = colorAt(x, y);
      rows.setUint32(y * stride + 1 + 4 * x, (color & 0xffffff) << 8 | color >>> 24);
    }
  }
  List<int> chunk(String name, List<int> content) {
    final body = Uint8List.fromList([...name.codeUnits, ...content]);
    return [..._u32(content.length).reversed, ...body, ..._u32(crc32(body)).reversed];
  }

  return Uint8List.fromList([
    ...'\x89PNG\r\n\x1a\n'.codeUnits,
    ...chunk('IHDR', [..._u32(width).reversed, ..._u32(height).reversed, 8, 6, 0, 0, 0]),
    ...chunk('IDAT', _storedZlib(Uint8List.sublistView(rows))),
    ...chunk('IEND', []),
  ]);
}

/// A zlib stream whose blocks are not compressed.
List<int> _storedZlib(List<int> bytes) {
  final stream = [0x78, 0x01];
  for (var at = 0; at < bytes.length; at += 0xffff) {
    final block = bytes.sublist(at, min(at + 0xffff, bytes.length));
    final isLast = at + block.length == bytes.length;
    stream.addAll([isLast ? 1 : 0, ..._u16(block.length), ..._u16(0xffff - block.length), ...block]);
  }
  var (low, high) = (1, 0);
  for (final byte in bytes) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return [...stream, ..._u16(high).reversed, ..._u16(low).reversed];
}

/// A ZIP file with stored entries.
Uint8List zipOf(Map<String, List<int>> entries) {
  List<int> zeros(int count) => List.filled(count, 0);
  const version = 20;
  final (body, directory) = (BytesBuilder(), BytesBuilder());
  for (final MapEntry(key: name, value: content) in entries.entries) {
    final size = _u32(content.length), crc = _u32(crc32(Uint8List.fromList(content)));
    final header = [..._u16(version), ...zeros(8), ...crc, ...size, ...size, ..._u32(name.length)];
    directory
      ..add([..._u32(0x02014b50), ..._u16(version), ...header, ...zeros(10), ..._u32(body.length)])
      ..add(name.codeUnits);
    body
      ..add([..._u32(0x04034b50), ...header, ...name.codeUnits])
      ..add(content);
  }
  final count = _u16(entries.length), place = [..._u32(directory.length), ..._u32(body.length)];
  final end = [..._u32(0x06054b50), ...zeros(4), ...count, ...count, ...place, ...zeros(2)];
  return (body..add([...directory.takeBytes(), ...end])).takeBytes();
}

List<int> _u16(int value) => [value & 255, value >> 8 & 255];
List<int> _u32(int value) => [..._u16(value), ..._u16(value >>> 16)];
