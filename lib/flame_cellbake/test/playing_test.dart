// The ways in which games put a map together with their cameras, worlds and actors.
import 'dart:ui';

import 'package:flame/collisions.dart';
import 'package:flame/components.dart';
import 'package:flame/game.dart';
import 'package:flame_cellbake/flame_cellbake.dart';
import 'package:flame_test/flame_test.dart';
import 'package:flutter/foundation.dart';
import 'package:flutter_test/flutter_test.dart';

import 'harness.dart';
import 'packs.dart';

final _grass = solidPng(cellSide, green);
final _crate = entity(
  1,
  'crate',
  110,
  inside: '<sp y="60" z="0">${still('a.png', 110)}</sp><cs cl="crate" p="110,40 110,60"/>',
);

/// Grass and a floor in every cell, a crate in the second, and a step in the seventh.
final _meadow = {
  'a.png': solidPng(20, blue),
  for (var column = 0; column < 40; column++) ...{
    '$column-0_down.png': _grass,
    '$column-0.objXml': '<p>${floorIn(column)}${column == 1 ? _crate : ''}</p>',
  },
  '6-0.objXml': '<p><o nm="" p="600,80 650,80 650,50 700,50" gp="500,80"/></p>',
};

final _bundle = MemoryBundle({
  'meadow': packOf(
    _meadow,
    manifest: {
      'entities': [indexEntry(1, 'crate', 110)],
    },
  ),
  'damaged': packOf({..._meadow, '0-0_down.anim': '<p', '9-0.objXml': '<p'}),
});

Future<CellbakeComponent> _load({String name = 'meadow', EntityBuilder? crate}) =>
    CellbakeComponent.load(name, bundle: _bundle, builders: {'crate': ?crate});

Future<void> _expectGrass(FlameGame game) async {
  final at = await game.screenshot();
  expect([at(1, 1), at(100, 20), at(198, 98)], [green, green, green]);
}

class _Player extends PositionComponent with CollisionCallbacks {
  _Player(double x, [double y = 50])
    : super(position: Vector2(x, y), size: Vector2.all(10), children: [RectangleHitbox()]);

  final events = <String>[];

  @override
  void onCollisionStart(Set<Vector2> intersectionPoints, PositionComponent other) {
    super.onCollisionStart(intersectionPoints, other);
    events.add('start');
  }

  @override
  void onCollisionEnd(PositionComponent other) {
    super.onCollisionEnd(other);
    events.add('end');
  }
}

class _Typed<T extends Component> extends PositionComponent with ParentIsA<T>, HasGameReference {
  @override
  void onLoad() => game;
}

class _EveryFrame extends Component {
  _EveryFrame(this.action);

  final void Function() action;

  @override
  void update(double dt) => action();
}

class _RecordingCanvas extends TestRecordingCanvas {
  @override
  Float64List getTransform() => Float64List.fromList(Matrix4.identity().storage);
}

void main() {
  TestWidgetsFlutterBinding.ensureInitialized();

  testWithFlameGame('a world and its camera may be on a page of a router', (game) async {
    game.lookAt(0);
    final world = World(children: [await _load()]);
    final camera = CameraComponent(world: world)..viewfinder.position = Vector2(2000, 50);
    await game.ensureAdd(
      RouterComponent(
        initialRoute: 'level',
        routes: {
          'level': Route(() => Component(children: [world, camera])),
        },
      ),
    );
    game.update(0);
    await _expectGrass(game);
    camera.viewfinder.position = Vector2(3000, 50);
    await game.play();
    await _expectGrass(game);
  });

  testWithFlameGame('the first frame is whole when a world is swapped back in', (game) async {
    game.lookAt(2000);
    final first = game.world;
    await first.ensureAdd(await _load());
    await game.play(frames: 3);
    game
      ..world = World()
      ..lookAt(0);
    await game.play(frames: 3);
    // A camera is aimed after its world has been updated.
    game
      ..world = first
      ..update(0)
      ..lookAt(2000);
    await _expectGrass(game);
  });

  testWithFlameGame('an actor that joins a map in the game loads before it, and is found', (game) async {
    game.onGameResize(Vector2(200, 100));
    final (map, player) = (await _load(), _Player(2000));
    game.world.add(map);
    map.add(player);
    await player.loaded;
    expect(map.isLoaded, false);
    await map.loaded;
    game
      ..camera.follow(player, snap: true)
      ..update(0);
    await _expectGrass(game);
  });

  testWithFlameGame('the first frame is whole when the camera comes after the world', (game) async {
    game.lookAt(0);
    final player = _Player(2000),
        world = World(
          children: [
            await _load()
              ..add(player),
          ],
        );
    await game.ensureAdd(world);
    game
      ..add(CameraComponent(world: world)..follow(player))
      ..update(0);
    await _expectGrass(game);
  });

  testWithFlameGame('the first frame is whole when the camera is aimed in update', (game) async {
    game.onGameResize(Vector2(200, 100));
    final player = _Player(2000)..add(_EveryFrame(() => game.camera.viewfinder.position = Vector2(2000, 50)));
    await game.world.ensureAdd(
      await _load()
        ..add(player),
    );
    for (var frame = 0; frame < 3; frame++) {
      game.update(0);
      await _expectGrass(game);
    }
  });

  testWithFlameGame('components with ParentIsA may leave: an entity, and the target of the camera', (
    game,
  ) async {
    game.lookAt(0);
    final (player, level) = (_Player(0), _Typed<World>());
    await game.world.ensureAdd(level..add(player));
    game.camera.follow(player);
    level.removeFromParent();
    await game.ready();
    final map = await _load(crate: (_) => _Typed<CellbakeComponent>());
    await game.world.ensureAdd(map);
    game.camera.stop();
    map.firstChild<_Typed<CellbakeComponent>>()!.removeFromParent();
    await game.play(frames: 3);
    await _expectGrass(game);
  });

  testWithFlameGame('a door that asks in every frame opens', (game) async {
    game.lookAt(0);
    final map = await _load();
    var arrivals = 0;
    Future<void> knock() async => await map.changeMap('meadow', spawn: 'crate') == null ? null : arrivals++;
    await game.world.ensureAdd(map..add(_EveryFrame(() => arrivals == 0 ? knock() : null)));
    await game.play();
    expect(arrivals, 1);
  });

  testWithFlameGame('a damaged cell is reported, and the game goes on', (game) async {
    final (reports, before) = (<Object>[], FlutterError.onError);
    FlutterError.onError = (details) => reports.add(details.exception);
    addTearDown(() => FlutterError.onError = before);
    game.lookAt(800);
    await game.world.ensureAdd(await _load(name: 'damaged'));
    await _expectGrass(game);
    game.lookAt(0);
    await game.play();
    expect(reports, [isA<CellbakeException>(), isA<CellbakeException>()]);
  });

  testWithGame('a cell border is no event, and a step is one', CollidingGame.new, (game) async {
    game.lookAt(100);
    final player = _Player(200, 71);
    await game.world.ensureAdd(
      await _load()
        ..add(player),
    );
    for (; player.x < 635; player.x += 7) {
      game.lookAt(player.x - 100);
      await game.play(frames: 2);
    }
    expect(player.events, ['start']);
    player.x = 645;
    await game.play(frames: 2);
    expect(player.events, ['start', 'start']);
  });

  testWithGame('the wall of an EntityComponent moves with it, and goes with it', CollidingGame.new, (
    game,
  ) async {
    game.lookAt(0);
    final (map, player) = (await _load(crate: EntityComponent.new), _Player(45, 45));
    await game.world.ensureAdd(map..add(player));
    int wallsAt(double x) => map.wallsTouching(Rect.fromLTWH(x - 1, 45, 2, 2)).length;
    final crate = map.firstChild<EntityComponent>()!;
    for (final x in [50.0, 51.0, 52.0]) {
      crate.x = x;
      await game.play(frames: 3);
    }
    expect(
      [wallsAt(110), wallsAt(52), player.events],
      [
        0,
        1,
        ['start'],
      ],
    );
    crate.flipHorizontallyAroundCenter();
    await game.play(frames: 3);
    expect([wallsAt(52), wallsAt(72)], [0, 1]);
    crate.removeFromParent();
    await game.play(frames: 3);
    expect([wallsAt(72), wallsAt(110), (await game.screenshot())(115, 45)], [0, 0, green]);
  });

  testWithFlameGame('an entity that roams stays in sight, is one, and stays in its map', (game) async {
    game.lookAt(0);
    final map = await _load(crate: EntityComponent.new);
    await game.world.ensureAdd(map);
    final wolf = map.firstChild<EntityComponent>()!;
    for (final x in [300.0, 500.0, 700.0, 900.0, 500.0, 100.0, 500.0]) {
      game.lookAt(wolf.x = x);
      await game.play(frames: 10);
      expect([...map.children.whereType<EntityComponent>(), (await game.screenshot())(5, 45)], [wolf, blue]);
    }
    await map.changeMap('meadow');
    await game.play(frames: 3);
    expect(wolf.isMounted, false);
  });

  testWithFlameGame('only calls that work on phones are made, with images that they take', (game) async {
    final sky = pngOf(4800, 4, {const Rect.fromLTWH(4700, 0, 100, 4): red});
    final pack = packOf(
      {'sky.png': sky, 'a.png': solidPng(20, blue), '0-0_down.anim': '<p>${still('a.png', 0)}</p>'},
      manifest: {
        'planes': [repeatingPlane('sky.png', 4800, 4), plane('down')],
      },
    );
    game.lookAt(-150);
    await game.world.ensureAdd(await CellbakeComponent.load('a', bundle: MemoryBundle({'a': pack})));
    final canvas = _RecordingCanvas();
    game.render(canvas);
    final draws = canvas.invocations
        .map((call) => call.invocation)
        .where((call) => '${call.memberName}'.contains('draw'));
    expect({for (final call in draws) call.memberName}, {#drawImageRect});
    expect(
      draws.map((call) => (call.positionalArguments.first as Image).width),
      everyElement(lessThan(2048)),
    );
    final at = await game.screenshot();
    expect([at(49, 1), at(50, 1), at(149, 1), at(150, 1)], [clear, red, red, clear]);
  });
}
