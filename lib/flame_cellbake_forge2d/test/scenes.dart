// The tests of walls, for either API of Forge2D.
import 'package:flame_cellbake/flame_cellbake.dart';
import 'package:flame_forge2d/flame_forge2d.dart';
import 'package:flame_test/flame_test.dart';
import 'package:flutter_test/flutter_test.dart';

import '../../flame_cellbake/test/harness.dart';
import '../../flame_cellbake/test/packs.dart';

const pixelsPerMetre = 32.0, radius = 0.25;

/// Where the centre of a body rests on the floor.
const _restY = 80 / pixelsPerMetre - radius;

final _floor = {for (var column = 0; column < 40; column++) '$column-0.objXml': '<p>${floorIn(column)}</p>'};

/// [newBody] makes a ball or a box of [radius], with no friction unless it is given one.
void testWalls({
  required Forge2DGame Function() newGame,
  required WallBuilder newWall,
  required BodyComponent Function(Vector2 position, {bool isBox, double friction}) newBody,
  required int Function(Forge2DWorld world) countBodies,
}) {
  TestWidgetsFlutterBinding.ensureInitialized();

  Future<CellbakeComponent> load(
    Map<String, Object> files, {
    Map<String, EntityBuilder> builders = const {},
    Map<String, Object?> manifest = const {},
    double unit = pixelsPerMetre,
  }) => CellbakeComponent.load(
    'a',
    bundle: MemoryBundle({'a': packOf(files, manifest: manifest)}),
    pixelsPerUnit: unit,
    builders: builders,
    wallBuilder: newWall,
  );

  Future<void> step(Forge2DGame game, int frames) async {
    for (var frame = 0; frame < frames; frame++) {
      game.update(1 / 60);
      await game.ready();
    }
  }

  for (final isBox in [false, true]) {
    testWithGame('a ${isBox ? 'box' : 'ball'} crosses 15 cuts and keeps its speed and height', newGame, (
      game,
    ) async {
      final actor = newBody(Vector2(1, _restY), isBox: isBox);
      game.lookAt(0);
      await game.world.ensureAdd(
        await load(_floor)
          ..add(actor),
      );
      final body = actor.body..linearVelocity = Vector2(9, 0);
      while (body.position.x * pixelsPerMetre < 1600) {
        game.lookAt(body.position.x - 3);
        await step(game, 1);
        expect([body.linearVelocity.x, body.position.y], [closeTo(9, 0.01), closeTo(_restY, 0.03)]);
        expect(countBodies(game.world), lessThan(10));
      }
    });
  }

  testWithGame('a wall blocks from below too, and goes with its map', newGame, (game) async {
    final (map, ball) = (await load(_floor), newBody(Vector2(1, _restY + 1)));
    game.lookAt(0);
    await game.world.ensureAddAll([map, ball]);
    ball.body.linearVelocity = Vector2(0, -12);
    for (var frame = 0; frame < 20; frame++) {
      game.update(1 / 60);
      expect(ball.position.y, greaterThan(_restY + radius));
    }
    map.removeFromParent();
    await game.ready();
    expect(countBodies(game.world), 1);
  });

  testWithGame('the lines of the guide work with a body as the player', newGame, (game) async {
    game.onGameResize(Vector2(200, 100));
    final (map, player) = (await load(_floor), newBody(Vector2(90, _restY)));
    game.world.add(map..add(player));
    await map.loaded;
    game.camera.follow(player, snap: true);
    await step(game, 40);
    expect(player.position.y, closeTo(_restY, 0.03));
  });

  testWithGame('an enemy finds the floor of the cell below, which no view reaches', newGame, (game) async {
    final map = await load(
      {
        '0-1.objXml': '<p>${entity(1, 'enemy', 40, y: 170)}</p>',
        '0-2.objXml': '<p><o nm="" p="0,210 100,210"/></p>',
      },
      manifest: {
        'objectGrid': {
          'columns': [0, 0],
          'rows': [0, 2],
        },
      },
      builders: {'enemy': (entity) => newBody(entity.center)},
    );
    game.lookAt(0, -1);
    await game.world.ensureAdd(map);
    await step(game, 90);
    expect(map.firstChild<BodyComponent>()!.position.y, closeTo(210 / pixelsPerMetre - radius, 0.03));
  });

  testWithGame('edges too short for Box2D are left out', newGame, (game) async {
    const walls = '<o nm="" p="0,80 50,80 50.6,80 99.4,80 100,80"/><o nm="" p="9,9 9.6,9"/>';
    final ball = newBody(Vector2(0.4, 0));
    game.lookAt(0);
    await game.world.ensureAdd(
      await load({'0-0.objXml': '<p>$walls</p>'}, unit: 128)
        ..add(ball),
    );
    await step(game, 40);
    expect(ball.position.y, closeTo(80 / 128 - radius, 0.03));
  });

  testWithGame('a moving platform carries a box', newGame, (game) async {
    final map = await load(
      {'0-0.objXml': '<p>${entity(1, 'lift', 20, inside: '<cs p="0,80 60,80"/>')}</p>'},
      builders: {'lift': EntityComponent.new},
    );
    final box = newBody(Vector2(1, _restY), isBox: true, friction: 9);
    game.lookAt(0);
    await game.world.ensureAdd(map..add(box));
    for (var frame = 0; frame < 100; frame++) {
      map.firstChild<EntityComponent>()!.position += Vector2(0.02, -0.01);
      await step(game, 1);
    }
    expect([box.position.x, box.position.y], [closeTo(3, 0.3), closeTo(_restY - 1, 0.1)]);
  });
}
