// Small packs for tests, written without cellbake and without Flutter.
import 'dart:convert';
import 'dart:typed_data';

import 'package:flame_cellbake/src/core/zip.dart';

/// The side of a cell, in pixels.
const cellSide = 100;

/// A pack of a map that is [columns] cells wide and one high. A file is text or bytes.
Uint8List packOf(Map<String, Object> files, {int columns = 40, Map<String, Object?> manifest = const {}}) {
  final contents = [for (final file in files.values) file is String ? utf8.encode(file) : file as List<int>];
  return zipOf({
    for (final (number, content) in contents.indexed) '$number.bin': content,
    'manifest.json': utf8.encode(
      jsonEncode({
        'format': 1,
        'pack': 1,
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
          for (final (number, name) in files.keys.indexed) name: [number, 0, contents[number].length],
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

/// A ZIP file with stored entries.
Uint8List zipOf(Map<String, List<int>> entries) {
  List<int> u16(int value) => [value & 255, value >> 8 & 255];
  List<int> u32(int value) => [...u16(value), ...u16(value >>> 16)];
  final (body, directory) = (BytesBuilder(), BytesBuilder());
  for (final MapEntry(key: name, value: content) in entries.entries) {
    final sizes = [
      ...u32(crc32(Uint8List.fromList(content))),
      ...u32(content.length),
      ...u32(content.length),
    ];
    final header = [20, 0, 0, 0, 0, 0, 0, 0, 33, 0, ...sizes, ...u16(name.length), 0, 0];
    directory.add([
      80,
      75,
      1,
      2,
      20,
      0,
      ...header,
      ...List.filled(10, 0),
      ...u32(body.length),
      ...name.codeUnits,
    ]);
    body.add([80, 75, 3, 4, ...header, ...name.codeUnits, ...content]);
  }
  final count = u16(entries.length);
  final end = [
    80,
    75,
    5,
    6,
    0,
    0,
    0,
    0,
    ...count,
    ...count,
    ...u32(directory.length),
    ...u32(body.length),
    0,
    0,
  ];
  return Uint8List.fromList([...body.takeBytes(), ...directory.takeBytes(), ...end]);
}
