// All that runs in Dart, as one program, since compiling takes most of the time.
//
//     main test                      runs the tests that need no C++ loader
//     main print SCRIPT.json PACK... see print_loader.dart
import 'drawing_tests.dart';
import 'host_native.dart' if (dart.library.js_interop) 'host_node.dart';
import 'playing_tests.dart';
import 'print_loader.dart';
import 'streaming_tests.dart';
import 'zooming_tests.dart';

Future<void> main(List<String> words) async {
  if (programArguments(words) case ['print', final script, ...final packs]) {
    return printAnswers(script, packs);
  }
  final tests = {...streamingTests, ...drawingTests, ...playingTests, ...zoomingTests};
  for (final MapEntry(key: name, value: test) in tests.entries) {
    print(name);
    await test();
  }
  print('${tests.length} passed');
}
