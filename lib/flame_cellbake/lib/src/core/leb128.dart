import 'dart:convert';
import 'dart:typed_data';

import 'errors.dart';

// JavaScript shifts only 32 bits, so these multiply and divide.

/// The largest coordinate, and the largest count, that a pack holds.
const largestCoordinate = 1000000000;

int fromZigzag(int number) => number.isOdd ? -(number ~/ 2) - 1 : number ~/ 2;

/// Reads LEB128 numbers. Each fault is a [FormatException].
class NumberReader {
  NumberReader(this._bytes, [this.at = 0, int? end]) : end = end ?? _bytes.length;

  final Uint8List _bytes;
  final int end;
  int at;

  bool get isDone => at >= end;

  int take([int most = largestCoordinate]) {
    var (number, scale) = (0.0, 1.0);
    while (at < end && scale < 1e18) {
      final byte = _bytes[at++];
      number += (byte & 0x7f) * scale;
      if (number > most) break;
      if (byte < 0x80) return number.toInt();
      scale *= 128;
    }
    throw const FormatException('a number is missing or too large');
  }

  int takeSigned() => fromZigzag(take(4000 * largestCoordinate));

  String takeText() {
    final length = take();
    require(at + length <= end, 'a text is cut short');
    return utf8.decode(_bytes.sublist(at, at += length));
  }
}

extension NumberWriter on BytesBuilder {
  void addNumber(int number) {
    for (; number >= 128; number ~/= 128) {
      addByte(number % 128 + 128);
    }
    addByte(number);
  }

  void addSigned(int number) => addNumber(number < 0 ? -2 * number - 1 : 2 * number);

  void addText(String text) {
    final bytes = utf8.encode(text);
    addNumber(bytes.length);
    add(bytes);
  }
}
