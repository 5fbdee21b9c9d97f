import 'dart:typed_data';

import 'errors.dart';
import 'inflate_native.dart' if (dart.library.js_interop) 'inflate_web.dart';
import 'pacer.dart';

const _endSignature = 0x06054b50, _endBytes = 22, _longestComment = 0xffff;
const _directorySignature = 0x02014b50, _directoryBytes = 46, _localHeaderBytes = 30;
const _stored = 0, _deflated = 8;
const _largestEntry = 1 << 30;

/// As much of ZIP as a pack uses. Each fault is a [FormatException].
class Zip {
  Zip(this._bytes) : _data = ByteData.sublistView(_bytes) {
    final end = _findEnd();
    var at = _u32(end + 16);
    for (var count = _u16(end + 10); count > 0; count--) {
      require(_u32(at) == _directorySignature, 'its list of entries is broken');
      _directory[String.fromCharCodes(_slice(at + _directoryBytes, _u16(at + 28)))] = at;
      at += _directoryBytes + _u16(at + 28) + _u16(at + 30) + _u16(at + 32);
    }
  }

  final Uint8List _bytes;
  final ByteData _data;

  /// Where the directory describes each entry.
  final _directory = <String, int>{};

  /// Unpacks an entry and checks it against its CRC-32.
  Future<Uint8List> read(String name, Pacer pacer) async {
    final at = _directory[name] ?? (throw FormatException('$name is missing'));
    final (method, crc, size, header) = (_u16(at + 10), _u32(at + 16), _u32(at + 24), _u32(at + 42));
    require((method == _stored || method == _deflated) && size <= _largestEntry, '$name cannot be unpacked');
    final packed = _slice(header + _localHeaderBytes + _u16(header + 26) + _u16(header + 28), _u32(at + 20));
    final content = method == _stored ? packed : await pacer.step(() => inflateUpTo(packed, size));
    var sum = 0;
    await pacer.inSteps(
      content.length,
      1,
      (from, to) => sum = crc32(Uint8List.sublistView(content, from, to), sum),
    );
    require(content.length == size && sum == crc, '$name fails its checksum');
    return content;
  }

  /// The list of entries, which holds the checksum of each.
  Uint8List get directory => Uint8List.sublistView(_bytes, _u32(_findEnd() + 16));

  int _findEnd() {
    final last = _bytes.length - _endBytes;
    for (var at = last; at >= 0 && at >= last - _longestComment; at--) {
      if (_u32(at) == _endSignature && _u16(at + 20) == last - at) return at;
    }
    throw const FormatException('it is cut short');
  }

  int _inside(int at, int length) {
    require(at + length <= _bytes.length, 'an entry lies past its end');
    return at;
  }

  Uint8List _slice(int at, int length) => Uint8List.sublistView(_bytes, _inside(at, length), at + length);
  int _u16(int at) => _data.getUint16(_inside(at, 2), Endian.little);
  int _u32(int at) => _data.getUint32(_inside(at, 4), Endian.little);
}

/// Unpacks raw deflate, and stops soon after [most] bytes.
Future<Uint8List> inflateUpTo(Uint8List packed, int most) async {
  final unpacked = BytesBuilder(copy: false);
  await for (final chunk in inflate(packed)) {
    unpacked.add(chunk);
    if (unpacked.length > most) break;
  }
  return unpacked.takeBytes();
}

final _crcTable = Uint32List.fromList(
  List.generate(256, (value) {
    for (var bit = 0; bit < 8; bit++) {
      value = value.isOdd ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
    }
    return value;
  }),
);

/// The Dart SDK has no CRC-32 of its own. [before] is that of the bytes that came before these.
int crc32(Uint8List bytes, [int before = 0]) {
  final table = _crcTable;
  var crc = before ^ 0xffffffff;
  for (var i = 0; i < bytes.length; i++) {
    crc = table[(crc ^ bytes[i]) & 0xff] ^ (crc >>> 8);
  }
  return crc ^ 0xffffffff;
}
