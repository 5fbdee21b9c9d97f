// Cameras that zoom out, and second cameras.
import 'dart:ui';

import 'package:flame/camera.dart';
import 'package:flame/components.dart';
import 'package:flame_cellbake/flame_cellbake.dart';
import 'package:flame_test/flame_test.dart';
import 'package:flutter_test/flutter_test.dart';

import 'harness.dart';
import 'packs.dart';

/// Green, but for one red cell, with a floor all along.
final _land = {
  for (final grass in [solidPng(cellSide, green)])
    for (var column = 0; column < 40; column++) ...{
      '$column-0_down.png': column == 30 ? solidPng(cellSide, red) : grass,
      '$column-0.objXml': '<p>${floorIn(column)}</p>',
    },
};

void main() {
  TestWidgetsFlutterBinding.ensureInitialized();

  testWithFlameGame('a second camera has its own cells', (game) async {
    await show(game, {
      '0-0_down.png': solidPng(100, red),
      '30-0_down.png': solidPng(100, blue),
      '30-0.objXml': '<p>${entity(1, 'far', 3000)}</p>',
    });
    final second = CameraComponent(world: game.world);
    await game.ensureAdd(second..viewfinder.position = Vector2(3000, 50));
    var at = await game.screenshot();
    while (at(150, 50) == clear) {
      await game.playUntil(() => true);
      at = await game.screenshot();
    }
    expect([at(50, 50), at(150, 50)], [red, blue]);
  });

  testWithFlameGame('a second camera is a minimap, and wakes no walls unless the game asks', (game) async {
    final map = await show(game, _land);
    const farAway = Rect.fromLTWH(3000, 0, 10, 100);
    final minimap = CameraComponent(world: game.world, viewport: FixedSizeViewport(200, 10));
    await game.ensureAdd(
      minimap
        ..viewfinder.zoom = 0.05
        ..viewfinder.position = Vector2(2000, 100),
    );
    while ((await game.screenshot())(152, 2) != red) {
      await game.play(frames: 5);
    }
    expect(map.wallsTouching(farAway), isEmpty);
    map.alsoAwake = () => [farAway];
    await game.playUntil(() => map.wallsTouching(farAway).isNotEmpty);
  });

  testWithFlameGame('a camera that zooms out keeps the walls round what it follows', (game) async {
    final map = await show(game, _land);
    final player = PositionComponent(position: Vector2(3050, 50));
    await map.ensureAdd(player);
    game.camera
      ..follow(player, snap: true)
      ..viewfinder.zoom = 0.05
      ..viewfinder.anchor = Anchor.center;
    await game.playUntil(() => map.hasObjectsUnder(player.toRect()) && !map.hasObjectsUnder(Rect.zero));
    expect(map.hasObjectsUnder(const Rect.fromLTWH(2000, 0, 10, 10)), false);
    map.reduces = false;
    await game.playUntil(() => map.hasObjectsUnder(const Rect.fromLTWH(2000, 0, 10, 10)));
  });

  testWithFlameGame('with a least zoom, no zoom shows a hole or a seam', (game) async {
    final bundle = MemoryBundle({'a': packOf(_land)});
    final map = await CellbakeComponent.load('a', bundle: bundle, leastZoom: 0.1);
    game
      ..lookAt(1024, 50)
      ..camera.viewfinder.anchor = Anchor.center;
    await game.world.ensureAdd(map);
    for (final zoom in [0.1, 0.37, 0.13, 0.49, 0.5, 0.25, 1.0]) {
      game.camera.viewfinder
        ..zoom = zoom
        ..position += Vector2(0.7, 0);
      for (final frames in [1, 20]) {
        await game.play(frames: frames);
        final at = await game.screenshot();
        expect({for (var x = 2; x < 200; x++) at(x, 50)}, {green}, reason: '$zoom, $frames');
      }
    }
  });
}
