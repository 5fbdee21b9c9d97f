// What a test program needs from Node.js. host_native.dart is the same for the Dart VM.
import 'dart:js_interop';
import 'dart:typed_data';

@JS('process.argv')
external JSArray<JSString> get _argv;

@JS('process.getBuiltinModule')
external _Files _builtinModule(String name);

extension type _Files(JSObject _) implements JSObject {
  external JSUint8Array readFileSync(String path);
}

List<String> programArguments(List<String> ofMain) => [for (final word in _argv.toDart.skip(2)) word.toDart];

Uint8List readFile(String path) => Uint8List.fromList(_builtinModule('fs').readFileSync(path).toDart);
