import 'dart:ui';

import 'package:flame/components.dart';
import 'package:flame/game.dart';
import 'package:flame_cellbake/flame_cellbake.dart';
import 'package:flame_test/flame_test.dart';
import 'package:flutter/foundation.dart';
import 'package:flutter/services.dart';

import 'packs.dart';

const red = Color(0xffff0000), green = Color(0xff00ff00), blue = Color(0xff0000ff);
const white = Color(0xffffffff), clear = Color(0x00000000);

class CollidingGame extends FlameGame with HasCollisionDetection {}

/// Holds packs by their names in `assets/maps/`, and fails for a missing one as Flutter's own bundle does.
class MemoryBundle extends CachingAssetBundle {
  MemoryBundle(this._packs);

  final Map<String, Uint8List> _packs;

  @override
  Future<ByteData> load(String key) async {
    final pack = _packs[key.replaceFirst('assets/maps/', '')] ?? (throw FlutterError('Unable to load $key'));
    // An asset may be a view into a larger buffer.
    return ByteData.sublistView(Uint8List.fromList([1, 2, 3, ...pack]), 3);
  }
}

/// A PNG with these rectangles on it.
Uint8List pngOf(int width, int height, Map<Rect, Color> fills) => rgbaPng(width, height, (x, y) {
  final fill = fills.entries.where((fill) => fill.key.contains(Offset(x + 0.5, y + 0.5))).lastOrNull;
  return fill?.value.toARGB32() ?? 0;
});

Uint8List solidPng(int side, Color color) => rgbaPng(side, side, (_, _) => color.toARGB32());

Future<Image> imageOf(int width, int height, void Function(Canvas canvas) draw) {
  final recorder = PictureRecorder();
  draw(Canvas(recorder));
  return recorder.endRecording().toImage(width, height);
}

/// Adds a map of these files to the game, and looks at its top-left corner.
Future<CellbakeComponent> show(
  FlameGame game,
  Map<String, Object> files, {
  Map<String, Object?> manifest = const {},
  Map<String, EntityBuilder> builders = const {},
  double pixelsPerUnit = 1,
}) async {
  final bundle = MemoryBundle({'a': packOf(files, manifest: manifest)});
  final map = await CellbakeComponent.load(
    'a',
    bundle: bundle,
    builders: builders,
    pixelsPerUnit: pixelsPerUnit,
  );
  game.lookAt(0);
  game.camera.viewfinder.zoom = pixelsPerUnit;
  await game.world.ensureAdd(map);
  return map;
}

extension Playing on FlameGame {
  /// Shows 200 by 100 px, with this point of the world at the top-left.
  void lookAt(double x, [double y = 0]) {
    onGameResize(Vector2(200, 100));
    camera.viewfinder
      ..anchor = Anchor.topLeft
      ..position = Vector2(x, y);
  }

  /// Plays frames in which no time passes, until [done]. The test's own time limit ends a wait in vain.
  Future<void> playUntil(bool Function() done) async {
    do {
      update(0);
      await ready();
    } while (!done());
  }

  /// Plays frames in which no time passes. The default is enough to read a view.
  Future<void> play({int frames = 60}) => playUntil(() => --frames <= 0);

  /// The colour of each pixel of a frame.
  Future<Color Function(int x, int y)> screenshot() async {
    final width = canvasSize.x.toInt();
    final image = await imageOf(width, canvasSize.y.toInt(), render);
    final rgba = (await image.toByteData())!;
    image.dispose();
    return (int x, int y) {
      final [r, g, b, a] = Uint8List.sublistView(rgba, 4 * (y * width + x), 4 * (y * width + x + 1));
      return Color.fromARGB(a, r, g, b);
    };
  }
}
