import 'package:flame_cellbake_forge2d/flame_cellbake_forge2d.dart';
import 'package:flame_forge2d/flame_forge2d.dart';
import 'package:flame_test/flame_test.dart';
import 'package:flutter_test/flutter_test.dart';

import '../../flame_cellbake/test/harness.dart';
import '../../flame_cellbake/test/packs.dart';

const pixelsPerMetre = 32.0, floorY = 80 / pixelsPerMetre;

/// A straight floor through 40 cells.
Future<CellbakeComponent> addFloor(Forge2DGame game) async {
  final pack = packOf({
    for (var (column, x) = (0, 0); column < 40; column++, x += cellSide)
      '$column-0.objXml': '<p><o nm="" p="$x,80 ${x + 100},80" gp="${x - 100},80" gn="${x + 200},80"/></p>',
  });
  final map = await CellbakeComponent.load(
    'floor',
    bundle: MemoryBundle({'floor': pack}),
    pixelsPerUnit: pixelsPerMetre,
    wallBuilder: (wall) => WallBody(wall, friction: 0),
  );
  game.lookAt(0);
  await game.world.ensureAdd(map);
  return map;
}

Forge2DGame newGame() => Forge2DGame(zoom: pixelsPerMetre);

void main() {
  TestWidgetsFlutterBinding.ensureInitialized();

  final shapes = {'ball': CircleShape()..radius = 0.25, 'box': PolygonShape()..setAsBoxXY(0.25, 0.25)};
  for (final MapEntry(key: name, value: shape) in shapes.entries) {
    testWithGame('a $name crosses 35 cuts and keeps its speed and height', newGame, (game) async {
      await addFloor(game);
      final body = game.world.createBody(
        BodyDef(type: BodyType.dynamic, position: Vector2(1, floorY - 0.25), linearVelocity: Vector2(6, 0)),
      )..createFixture(FixtureDef(shape, friction: 0));
      while (body.position.x * pixelsPerMetre < 3600) {
        game.lookAt(body.position.x - 3);
        game.update(1 / 60);
        await game.ready();
        expect(body.linearVelocity.x, closeTo(6, 0.01));
        expect(body.position.y, closeTo(floorY - 0.25, 0.03));
        expect(game.world.physicsWorld.bodies.length, lessThan(9));
      }
    });
  }

  testWithGame('a wall blocks from below too, and goes with its map', newGame, (game) async {
    final map = await addFloor(game);
    final ball = game.world.createBody(
      BodyDef(type: BodyType.dynamic, position: Vector2(1, floorY + 1), linearVelocity: Vector2(0, -12)),
    )..createFixture(FixtureDef(shapes['ball']!));
    for (var step = 0; step < 20; step++) {
      game.update(1 / 60);
      expect(ball.position.y, greaterThan(floorY));
    }
    map.removeFromParent();
    await game.ready();
    expect(game.world.physicsWorld.bodies, [ball]);
  });
}
