import 'dart:typed_data';
import 'dart:ui';

import 'package:flame/collisions.dart';
import 'package:flame/components.dart';
import 'package:flame/game.dart';
import 'package:flame/geometry.dart';
import 'package:flame_cellbake/flame_cellbake.dart';
import 'package:flame_test/flame_test.dart';
import 'package:flutter_test/flutter_test.dart';

import 'harness.dart';
import 'packs.dart';

class Marker extends Component {
  Marker(this.label);

  final String label;
}

class Actor extends PositionComponent with CollisionCallbacks {
  Actor() : super(size: Vector2.all(10), children: [RectangleHitbox()]);

  Iterable<String> get touches =>
      activeCollisions.whereType<WallComponent>().map((other) => other.wall.className).toSet();
}

Future<MemoryBundle> maps() async {
  final picture = solidPng(cellSide, const Color(0xff00ff00));
  final pictures = {for (var column = 0; column < 40; column++) '$column-0_down.png': picture};
  return MemoryBundle({
    'town': packOf(
      {
        ...pictures,
        '0-0.objXml':
            '<p>${entity(1, 'boss', 0, className: 'enemy')}${entity(2, 'rat', 30, className: 'enemy')}'
            '${entity(3, 'sign', 60)}<o nm="" cl="floor" p="0,90 100,90"/>'
            '<o nm="" cl="bend" p="10,10 90,10 90,70"/>'
            '<o nm="" cl="gate" lp="1" p="20,30 40,30 40,50"><sw l="0"/></o></p>',
        '30-0.objXml': '<p>${entity(4, 'tower', 3010)}<z cl="sand" p="3000,0 3100,0 3100,99"/></p>',
      },
      manifest: {
        'layers': [separateLayer('gate')],
        'entities': [indexEntry(2, 'rat', 30), indexEntry(4, 'tower', 3010)],
      },
    ),
    'cave': packOf(
      {...pictures, '20-0.objXml': '<p>${entity(1, 'ladder', 2010)}</p>'},
      manifest: {
        'entities': [indexEntry(1, 'ladder', 2010)],
      },
    ),
    'broken': packOf(pictures).sublist(0, 99),
  });
}

Future<CellbakeComponent> enterTown(FlameGame game) async {
  final map = await CellbakeComponent.load(
    'town',
    bundle: await maps(),
    builders: {
      'boss': (_) => Marker('the boss'),
      'enemy': (entity) => Marker('an enemy ${entity.name}'),
      '*': (entity) => Marker(entity.name),
    },
  );
  addTearDown(map.dispose);
  game.lookAt(0);
  await game.world.ensureAdd(map);
  return map;
}

Iterable<String> markers(Component map) => map.children.whereType<Marker>().map((marker) => marker.label);

const inTown = ['the boss', 'an enemy rat', 'sign'];

Matcher throwsFault(Object message) =>
    throwsA(isA<CellbakeException>().having((fault) => '$fault', 'text', message));

void main() {
  TestWidgetsFlutterBinding.ensureInitialized();

  final images = <Image>{};
  setUp(() {
    images.clear();
    Image.onCreate = images.add;
    Image.onDispose = images.remove;
  });
  tearDown(() => Image.onCreate = Image.onDispose = null);

  test('a missing pack gives the line for pubspec.yaml', () async {
    await expectLater(
      CellbakeComponent.load('nowhere.cellpack', bundle: await maps()),
      throwsFault(
        allOf(contains('assets/maps/nowhere.cellpack'), contains('  assets:\n    - assets/maps/\n')),
      ),
    );
  });

  testWithFlameGame('entities wake through their builders, and sleep', (game) async {
    final map = await enterTown(game);
    expect(markers(map), inTown);
    game.lookAt(1500);
    await game.playUntil(() => markers(map).isEmpty);
    game.lookAt(0);
    await game.playUntil(() => markers(map).isNotEmpty);
    expect(markers(map), inTown);
  });

  testWithFlameGame('the index finds a far place, and prepare wakes it', (game) async {
    final map = await enterTown(game);
    final tower = map.findEntity('tower')!;
    expect([map.findEntityById(4), map.zonesAt(Vector2(3090, 10))], [tower, isEmpty]);
    await map.prepare(tower.center);
    await game.playUntil(() => true);
    expect(markers(map), [...inTown, 'tower']);
    expect(map.zonesAt(Vector2(3090, 10)).single.className, 'sand');
  });

  testWithFlameGame('whole entities are read, awake or not', (game) async {
    final map = await enterTown(game);
    expect((await map.readEntities(layer: 'things')).map((entity) => entity.name), ['rat', 'tower']);
    expect((await map.readEntities(name: 'tower')).single.shape, 'rectangle');
    expect(await map.readEntities(layer: 'doors'), isEmpty);
  });

  testWithFlameGame('a hot reload shows the new bake, and keeps the state and the actors', (game) async {
    Uint8List baked(String name) =>
        packOf({'0-0.objXml': '<p>${entity(1, 'key', 0)}${entity(2, name, 30)}</p>'});
    final packs = {'a': baked('rat')};
    final map = await CellbakeComponent.load(
      'a',
      bundle: MemoryBundle(packs),
      builders: {'*': (it) => Marker(it.name)},
    );
    game.lookAt(0);
    await game.world.ensureAdd(
      map
        ..add(Marker('player'))
        ..dismissEntity(1),
    );
    packs['a'] = baked('bat');
    game.onHotReload();
    await game.play();
    expect(markers(map), ['player', 'bat']);
  });

  testWithFlameGame('a walk frees images, and removing the map frees all', (game) async {
    final map = await enterTown(game);
    for (var x = 0.0; x < 3800; x += 200) {
      game.lookAt(x);
      await map.prepare(Vector2(x + 100, 50));
      await game.playUntil(() => true);
      expect(images.length, inInclusiveRange(2, 10));
    }
    map.removeFromParent();
    await game.playUntil(() => images.isEmpty);
  });

  testWithFlameGame('a map that is added again has each entity once', (game) async {
    final map = await enterTown(game);
    map.removeFromParent();
    await game.ready();
    await game.world.ensureAdd(map);
    await game.playUntil(() => markers(map).isNotEmpty);
    expect(markers(map), inTown);
  });

  testWithFlameGame('changing maps keeps the actors, and nothing of the old map', (game) async {
    final map = await enterTown(game);
    await map.ensureAdd(Marker('player'));
    for (var change = 0; change < 20; change++) {
      final (pack, spawn) = change.isEven ? ('cave', 'ladder') : ('town', 'tower');
      game.lookAt((await map.changeMap(pack, spawn: spawn))!.center.x - 100);
      await game.playUntil(() => true);
      expect(markers(map), ['player', spawn]);
    }
    map.removeFromParent();
    await game.playUntil(() => images.isEmpty);
  });

  testWithFlameGame('a change that fails or is overtaken leaves no trace', (game) async {
    final map = await enterTown(game);
    await expectLater(
      map.changeMap('broken'),
      throwsFault(contains('assets/maps/broken: the pack is damaged')),
    );
    await expectLater(map.changeMap('cave', spawn: 'lift'), throwsArgumentError);
    await game.playUntil(() => true);
    expect(markers(map), inTown);
    final entries = await Future.wait([
      map.changeMap('cave', spawn: 'ladder'),
      map.changeMap('town', spawn: 'tower'),
    ]);
    expect([entries[0], entries[1]!.name], [null, 'tower']);
    map.removeFromParent();
    await game.playUntil(() => images.isEmpty);
  });

  testWithFlameGame('without collision detection, walls are only queried', (game) async {
    final map = await enterTown(game);
    expect(map.descendants().whereType<WallComponent>(), isEmpty);
    expect(map.wallsTouching(const Rect.fromLTWH(50, 85, 10, 10)).single.className, 'floor');
    expect(map.castRay(Vector2(50, 50), Vector2(50, 200))!.point.toVector2(), Vector2(50, 90));
  });

  testWithGame('walls are hitboxes, with no edge that the map lacks', CollidingGame.new, (game) async {
    final (map, actor) = (await enterTown(game), Actor());
    await map.ensureAdd(actor);
    Future<Iterable<String>> touchesAt(double x, double y) async {
      actor.position.setValues(x, y);
      await game.playUntil(() => true);
      game.update(0);
      return actor.touches;
    }

    expect(await touchesAt(45, 85), ['floor']);
    expect(await touchesAt(85, 50), ['bend']);
    expect(await touchesAt(45, 5), ['bend']);
    expect(await touchesAt(48, 35), isEmpty, reason: 'on the way from one end of the bend to the other');
    expect(await touchesAt(35, 35), ['gate']);
    map.switchLayer('gate', on: false);
    expect(await touchesAt(35, 35), isEmpty);

    for (final down in [1.0, -1.0]) {
      final hit = game.collisionDetection.raycast(
        Ray2(origin: Vector2(70, 90 - 5 * down), direction: Vector2(0, down)),
      )!;
      expect([hit.distance, hit.normal!.y, hit.isInsideHitbox], [5, -down, false]);
    }
  });
}
