// package:test is not part of the Dart SDK, so a test is a function that fails by throwing.
import 'dart:typed_data';

import 'package:flame_cellbake/src/core/geometry.dart';
import 'package:flame_cellbake/src/core/pacer.dart';
import 'package:flame_cellbake/src/core/pack.dart';
import 'package:flame_cellbake/src/core/running_map.dart';
import 'package:flame_cellbake/src/core/state.dart';
import 'package:flame_cellbake/src/core/streamer.dart';

import '../../lib/flame_cellbake/test/packs.dart';
import 'memory_graphics.dart';

typedef Tests = Map<String, Future<void> Function()>;

void expect(Object? actual, Object? expected) {
  if ('$actual' != '$expected') throw StateError('expected $expected, but got $actual');
}

Future<void> expectFault<T extends Object>(Object? Function() action, String words) async {
  try {
    await action();
  } on T catch (fault) {
    return expect('$fault'.contains(words) ? words : fault, words);
  }
  throw StateError('expected a fault with "$words"');
}

final cellPng = rgbaPng(cellSide, cellSide), atlasPng = rgbaPng(20, 20);

/// Those of the pack that was opened last.
late MemoryGraphics graphics;
final faults = <Object>[];

Future<Streamer> open(
  Map<String, Object> files, {
  Map<String, Object?> manifest = const {},
  double unit = 1,
}) async =>
    streamerOf(await Pack.open('maps/a.cellpack', packOf(files, manifest: manifest), pixelsPerUnit: unit));

Streamer streamerOf(Pack pack) {
  graphics = MemoryGraphics();
  faults.clear();
  return Streamer(pack, graphics.upload, onFault: (fault, _) => faults.add(fault));
}

/// Plays the pack named `town`.
Future<RunningMap> run(Map<String, Uint8List> packs, [CellbakeState? state, Pacer? pacer]) async {
  Future<Pack> open(String name) => Pack.open(name, packs[name]!, pacer: pacer);
  graphics = MemoryGraphics();
  return RunningMap(
    'town',
    await open('town'),
    state ?? CellbakeState(),
    open: open,
    upload: graphics.upload,
    reach: 1,
    onFault: Error.throwWithStackTrace,
    onNewMap: ({isReload = false}) {},
  );
}

/// Each cell has a picture, and an animation from the one atlas.
final road = {
  'atlas.png': atlasPng,
  for (var column = 0; column < 40; column++) ...{
    '$column-0_down.png': cellPng,
    '$column-0_down.anim': '<p>${still('atlas.png', column * cellSide)}</p>',
  },
};

/// A small view.
Box at(num x) => Box(x.toDouble(), 40, 10, 10);

List<int> awake(Streamer streamer) => [for (final key in streamer.map.cells.keys) key.column]..sort();
