import 'dart:typed_data';

import 'package:flutter/foundation.dart' show FlutterError;
import 'package:flutter/services.dart' show AssetBundle;

import '../core/errors.dart';
import '../core/pack.dart';

/// Opens a pack among the game's assets, or throws a [CellbakeException].
Future<Pack> openPackAsset(AssetBundle bundle, String asset, {required double pixelsPerUnit}) async {
  final ByteData data;
  try {
    bundle.evict(asset);
    data = await bundle.load(asset);
  } on FlutterError catch (fault) {
    final folder = asset.substring(0, asset.lastIndexOf('/') + 1);
    throw CellbakeException(
      asset,
      'the game has no such asset. Bake it with `cellbake build --pack`, list it in pubspec.yaml, '
      'and start the game again:\n\n'
      'flutter:\n'
      '  assets:\n'
      '    - ${folder.isEmpty ? asset : folder}\n\n'
      '${fault.message}',
    );
  }
  return Pack.open(asset, Uint8List.sublistView(data), pixelsPerUnit: pixelsPerUnit);
}
