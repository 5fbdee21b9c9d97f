// What a test program needs from the Dart VM. host_node.dart is the same for Node.js.
import 'dart:io';
import 'dart:typed_data';

List<String> programArguments(List<String> ofMain) => ofMain;

Uint8List readFile(String path) => File(path).readAsBytesSync();
