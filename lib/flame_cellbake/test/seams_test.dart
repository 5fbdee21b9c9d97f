// On which pixels of the screen the map falls, at any zoom and between two pixels.
import 'dart:ui';

import 'package:flame/components.dart';
import 'package:flame_test/flame_test.dart';
import 'package:flutter_test/flutter_test.dart';

import 'harness.dart';
import 'packs.dart';

void main() {
  TestWidgetsFlutterBinding.ensureInitialized();

  testWithFlameGame('no seam shows at any zoom, between cells or round animated tiles', (game) async {
    final places = [for (var x = 60; x < 140; x += 20) '<ps x="$x" y="40"/>'];
    String water(Iterable<String> places) =>
        '<p><an src="atlas.png" w="20" h="20"><fr dr="1" cl="1" rw="1"/>${places.join()}</an></p>';
    Object landRound(double left) => pngOf(100, 100, {
      const Rect.fromLTWH(0, 0, 100, 40): green,
      const Rect.fromLTWH(0, 60, 100, 40): green,
      Rect.fromLTWH(left, 0, 60, 100): green,
    });
    await show(game, {
      'atlas.png': pngOf(60, 60, {
        const Rect.fromLTWH(0, 0, 60, 60): red,
        const Rect.fromLTWH(20, 20, 20, 20): green,
      }),
      '0-0_down.png': landRound(0),
      '1-0_down.png': landRound(40),
      '0-0_down.anim': water(places.take(2)),
      '1-0_down.anim': water(places.skip(2)),
    });
    for (final zoom in [1.0, 1.37, 1.5, 2.3]) {
      for (var shift = 0.0; shift < 1; shift += 1 / 16) {
        game.camera.viewfinder
          ..anchor = Anchor.center
          ..zoom = zoom
          ..position = Vector2(100 + shift, 50 + shift);
        final at = await game.screenshot();
        expect(
          {
            for (var x = 2; x < 198; x++) ...[at(x, 50), at(x, 2), at(100, x ~/ 2)],
          },
          {green},
          reason: '$zoom, $shift',
        );
      }
    }
  });

  testWithFlameGame('the ground under animated tiles never shows at their edges', (game) async {
    // As a river's tiles lie among still ones: the picture keeps the grass that they cover.
    final wet = [
      for (var x = 0; x < 100; x += 20)
        for (var y = x % 40; y < 100; y += 40) (x, y),
    ];
    final picture = pngOf(100, 100, {
      const Rect.fromLTWH(0, 0, 100, 100): blue,
      for (final (x, y) in wet) Rect.fromLTWH(x.toDouble(), y.toDouble(), 20, 20): green,
    });
    await show(
      game,
      {
        'a.png': solidPng(20, blue),
        for (var column = 60; column < 70; column++) ...{
          '$column-0_down.png': picture,
          '$column-0_down.anim':
              '<p>${wet.map((at) => still('a.png', 100 * column + at.$1, y: at.$2)).join()}</p>',
        },
      },
      manifest: {
        'bounds': [6000, 0, 1000, 100],
        'blocks': {
          'size': [20, 20],
          'origin': [0, 0],
          'pages': <int>[],
        },
      },
    );
    for (final zoom in [0.61, 1.37]) {
      // At first, the centres of screen pixels lie just on the edges that are 50 px from the corner.
      for (var shift = 0.0; shift < 1; shift += 1 / 7) {
        game
          ..lookAt(6450 + shift, 10 + shift)
          ..camera.viewfinder.zoom = zoom;
        await game.play(frames: shift == 0 ? 60 : 1);
        final at = await game.screenshot();
        expect(
          {
            for (var x = 0; x < 200; x++) ...[at(x, 3), at(x, 48), at(3, x ~/ 4), at(30, (x * zoom) ~/ 3)],
          },
          {blue},
          reason: '$zoom, $shift',
        );
      }
    }
  });

  testWithFlameGame('planes stay in step when the camera stands between two pixels', (game) async {
    Object stripes(int first, Color color) =>
        pngOf(100, 100, {for (var x = first; x < 100; x += 2) Rect.fromLTWH(x.toDouble(), 0, 1, 100): color});
    await show(game, {
      '0-0_down.png': stripes(0, red),
      '0-0_high.anim':
          '<p><an src="odd.png" w="100" h="100"><fr dr="1" cl="0" rw="0"/><ps x="0" y="0"/></an></p>',
      'odd.png': stripes(1, blue),
    });
    game.lookAt(0.5, 0.5);
    final at = await game.screenshot();
    expect([for (var x = 0; x < 98; x++) at(x, x)], [for (var x = 0; x < 98; x++) x.isEven ? red : blue]);
  });

  testWithFlameGame('at a whole zoom, a camera between two pixels shows the nearest ones', (game) async {
    final stripes = {for (var x = 0.0; x < 100; x += 2) Rect.fromLTWH(x, 0, 1, 100): red};
    await show(game, {
      '0-0_down.png': pngOf(100, 100, {const Rect.fromLTWH(0, 0, 100, 100): blue, ...stripes}),
    });
    for (final zoom in [1.0, 2.0, 3.0]) {
      for (final left in [0.1, 0.3, 0.45, 0.55, 0.7, 0.9]) {
        game
          ..lookAt(left)
          ..camera.viewfinder.zoom = zoom;
        final at = await game.screenshot();
        expect(
          [for (var x = 0; x < 90; x++) at(x, 50)],
          [for (var x = 0; x < 90; x++) (left + (x + 0.5) / zoom).floor().isEven ? red : blue],
          reason: '$zoom, $left',
        );
      }
    }
  });
}
