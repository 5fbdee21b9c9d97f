import 'dart:js_interop';
import 'dart:typed_data';

/// Unpacks raw deflate, a chunk at a time. Bad data gives a [FormatException].
Stream<List<int>> inflate(Uint8List packed) async* {
  final stream = _DecompressionStream('deflate-raw');
  // The reader meets the same fault as the writer, and reports it.
  final writer = stream.writable.getWriter();
  writer.write(packed.toJS).toDart.ignore();
  writer.close().toDart.ignore();
  final reader = stream.readable.getReader();
  while (true) {
    final chunk = await reader.read().toDart.onError((error, _) => throw FormatException('$error'));
    if (chunk.value case final bytes?) {
      yield bytes.toDart;
    } else {
      return;
    }
  }
}

@JS('DecompressionStream')
extension type _DecompressionStream._(JSObject _) implements JSObject {
  external _DecompressionStream(String format);
  external _Stream get readable;
  external _Stream get writable;
}

extension type _Stream(JSObject _) implements JSObject {
  external _Port getReader();
  external _Port getWriter();
}

extension type _Port(JSObject _) implements JSObject {
  external JSPromise<_Chunk> read();
  external JSPromise<JSAny?> write(JSUint8Array bytes);
  external JSPromise<JSAny?> close();
}

extension type _Chunk(JSObject _) implements JSObject {
  external JSUint8Array? get value;
}
