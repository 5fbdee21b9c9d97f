// What the package decides for a running game: when components come and go, changes of map, and saved states.
import 'dart:convert';
import 'dart:math';
import 'dart:typed_data';

import 'package:flame_cellbake/src/core/draw_list.dart';
import 'package:flame_cellbake/src/core/geometry.dart';
import 'package:flame_cellbake/src/core/objects.dart';
import 'package:flame_cellbake/src/core/queries.dart';
import 'package:flame_cellbake/src/core/residents.dart';
import 'package:flame_cellbake/src/core/running_map.dart';
import 'package:flame_cellbake/src/core/sight.dart';
import 'package:flame_cellbake/src/core/state.dart';
import 'package:flame_cellbake/src/core/streamer.dart';
import 'package:flame_cellbake/src/core/surfaces.dart';

import '../../lib/flame_cellbake/test/packs.dart';
import 'checks.dart';
import 'memory_graphics.dart';

class _Wolf {
  _Wolf(this.entity) : position = entity.box.topLeft;

  final MapEntity entity;
  Vec position;
}

/// A game in which each entity is a wolf.
class _Game implements EntityHost<_Wolf> {
  _Game(this.streamer);

  final Streamer streamer;
  late final residents = Residents(streamer, this);
  final wolves = <_Wolf>[];
  var builds = 0;

  /// Plays frames until all is read.
  Future<void> lookAt(num x) async {
    for (var calm = 0; calm < 3; calm = streamer.isIdle ? calm + 1 : 0) {
      playFrame(streamer, [at(x)]);
      residents.update();
      await nextTurn();
    }
  }

  @override
  bool hasBuilder(MapEntity entity) => true;

  @override
  _Wolf build(MapEntity entity) {
    expect(streamer.hasObjectsUnder(entity.box.grown(const Vec(100, 100))), true);
    builds++;
    return (wolves..add(_Wolf(entity))).last;
  }

  @override
  void remove(_Wolf wolf) => wolves.remove(wolf);

  @override
  bool wasRemoved(_Wolf wolf) => !wolves.contains(wolf);

  @override
  Vec positionOf(_Wolf wolf) => wolf.position;

  @override
  bool carriesEntity(_Wolf wolf) => true;

  @override
  Pose poseOf(_Wolf wolf) => Pose(const Vec(1, 0), const Vec(0, 1), wolf.position - wolf.entity.box.topLeft);
}

final _wolf = entity(
  1,
  'wolf',
  510,
  inside: '<sp y="60" z="0">${still('atlas.png', 510)}</sp><cs p="510,60 530,60"/>',
);

/// A floor through all cells, and a wolf in the sixth.
final _forest = {
  'atlas.png': atlasPng,
  for (var column = 0; column < 40; column++)
    '$column-0.objXml': '<p>${floorIn(column)}${column == 5 ? _wolf : ''}</p>',
};

Uint8List _town({List<String> layers = const ['roof']}) => packOf(
  {...road, '0-0.objXml': '<p>${entity(1, 'key', 0)}</p>'},
  manifest: {
    'layers': [...layers.map(separateLayer)],
    'entities': [indexEntry(1, 'key', 0), indexEntry(2, 'gate', 3000)],
  },
);

Future<Object> _stateOf(RunningMap running) async {
  await running.streamer.load([at(0)]);
  final map = running.map;
  return (map.isLayerOn('roof'), map.opacityOf(map.manifest.layers.length - 1), map.objects.entities.length);
}

void _changeState(RunningMap running) => running.map
  ..switchLayer('roof', on: false)
  ..fadeLayer('roof', to: 0.5, seconds: 0)
  ..setDismissed(1, dismissed: true);

const _changedState = (false, 0.5, 0), _firstState = (true, 1.0, 1);

final Tests playingTests = {
  'an entity wakes after the floor round it, though no view reaches that': () async {
    final game = _Game(await open(_forest));
    await game.lookAt(420);
    expect(
      [game.builds, awake(game.streamer)],
      [
        1,
        [3, 4, 5, 6],
      ],
    );
  },
  'a wolf that follows the camera stays one wolf, with its sprite, until it is left behind': () async {
    final game = _Game(await open(_forest));
    await game.lookAt(510);
    for (final x in [for (var x = 600.0; x < 2000; x += 90) x, 510.0, 2000.0]) {
      game.wolves.single.position = Vec(x, 40);
      await game.lookAt(x);
      pixelsOf(drawingOf(game.streamer.map, game.wolves.single.entity, 0).animations.single);
    }
    expect(game.builds, 1);
    await game.lookAt(3020);
    expect(
      [game.wolves, awake(game.streamer)],
      [
        <_Wolf>[],
        [29, 30, 31],
      ],
    );
    await game.lookAt(510);
    expect(game.wolves.single.position, const Vec(510, 40));
  },
  'a wolf that leaves the camera has a floor under it, and wakes no other': () async {
    final game = _Game(await open({..._forest, '21-0.objXml': '<p>${entity(2, 'wolf', 2110)}</p>'}));
    await game.lookAt(510);
    game.wolves.single.position = const Vec(2050, 40);
    await game.lookAt(510);
    expect(
      [game.builds, awake(game.streamer)],
      [
        1,
        [4, 5, 6, 19, 20, 21],
      ],
    );
  },
  'the wall of an entity moves with its component, and goes with it': () async {
    final game = _Game(await open(_forest));
    int wallsAt(double x) => game.streamer.map.objects.wallsTouching(Box(x, 55, 1, 10)).length;
    await game.lookAt(510);
    game.wolves.single.position = const Vec(560, 40);
    await game.lookAt(510);
    expect([wallsAt(520), wallsAt(570), game.residents.movedWalls.length], [0, 1, 1]);
    game.wolves.clear();
    await game.lookAt(510);
    expect([wallsAt(520), wallsAt(570), game.streamer.map.objects.drawnEntities.length], [0, 0, 0]);
    await game.lookAt(3000);
    await game.lookAt(510);
    expect([wallsAt(520), wallsAt(570), game.builds], [1, 0, 2]);
  },
  'a floor is one surface while its cells come and go': () async {
    final (streamer, surfaces, seen) = (await open(_forest), Surfaces(), <Surface>{});
    for (var x = 50.0; x < 3900; x += 130) {
      await settle(streamer, [at(x)]);
      final walls = streamer.map.objects.walls.where((wall) => wall.entity == null);
      surfaces.follow(walls, isTouched: (_, _) => false);
      seen.add(walls.expand(surfaces.of).toSet().single);
      expect(boxAround(seen.last.points).containsPoint(Vec(x, 80)), true);
    }
    expect([seen.length, seen.last.normalAt(const Vec(3800, 70)).y], [1, -1.0]);
  },
  'a step, and each side of a crate, is a surface of its own': () async {
    const step =
        '<o nm="" p="0,80 50,80 50,60 100,60" gn="200,61"/><o nm="" lp="1" p="5,0 9,0 9,9 1,9 1,0"/>';
    final streamer = await open({
      '0-0.objXml': '<p>$step</p>',
      '1-0.objXml': '<p><o nm="" p="100,60 200,61" gp="50,60"/></p>',
    });
    await settle(streamer, [at(50)]);
    final surfaces = Surfaces().follow(streamer.map.objects.walls, isTouched: (_, _) => false).changed;
    expect([for (final surface in surfaces) surface.points.length]..sort(), [2, 2, 2, 2, 2, 3, 3]);
  },
  'where two surfaces become one, the one that is touched lives on': () async {
    final (streamer, surfaces) = (await open(_forest), Surfaces());
    await settle(streamer, [at(1050)]);
    final walls = [...streamer.map.objects.walls]..sort((a, b) => a.box.left.compareTo(b.box.left));
    surfaces.follow([walls.first, walls.last], isTouched: (_, _) => false);
    final touched = surfaces.of(walls.last).single;
    expect(
      surfaces.follow(walls, isTouched: (surface, _) => surface == touched).changed.single == touched,
      true,
    );
  },
  'following walls as they come and go gives the surfaces that joining them at once does': () async {
    final random = Random(4), heights = [for (var i = 0; i < 19; i++) 80 - 40 * random.nextInt(2)];
    String point(int half) => '${50 * half},${heights[half + 1]}';
    final streamer = await open({
      for (var at = 0; at < 16; at += 2)
        '${at ~/ 2}-0.objXml':
            '<p><o nm="" p="${point(at)} ${point(at + 1)} ${point(at + 2)}" '
            'gp="${point(at - 1)}" gn="${point(at + 3)}"/></p>',
    });
    await streamer.load([const Box(0, 0, 800, 100)]);
    final (surfaces, known) = (Surfaces(), <Surface, String>{});
    for (var round = 0; round < 200; round++) {
      final walls = [...streamer.map.objects.walls.where((_) => random.nextInt(4) > 0)];
      final (:changed, :gone) = surfaces.follow(walls, isTouched: (_, _) => random.nextBool());
      gone.forEach(known.remove);
      known.addAll({for (final surface in changed) surface: '${surface.points}'});
      final atOnce = Surfaces().follow(walls, isTouched: (_, _) => false).changed;
      expect([...known.values]..sort(), [for (final surface in atOnce) '${surface.points}']..sort());
    }
  },
  'a chain has no edge that is too short for Box2D, and keeps its ends': () async {
    final random = Random(3);
    final points = [for (var (x, i) = (0.0, 0); i < 200; i++, x += 0.5 + random.nextInt(3) * 0.1) '$x,80'];
    final streamer = await open({
      '0-0.objXml': '<p><o nm="" p="${points.join(' ')}"/><o nm="" p="0,0 0.5,0"/></p>',
    }, unit: 128);
    await streamer.load([at(0)]);
    final [long, short] = streamer.map.objects.walls;
    final chain = long.chain;
    expect([chain[1], chain[chain.length - 2], short.chain], [long.points.first, long.points.last, <Vec>[]]);
    expect(chain.indexed.skip(1).every((point) => point.$2.distanceTo(chain[point.$1 - 1]) > 0.005), true);
  },
  'doors that ask in every frame open once': () async {
    final running = await run({'town': _town(), 'inn': _town(), 'cave': _town()});
    final answers = <Future<Object?>>[];
    while (running.fileName == 'town') {
      for (final name in ['inn', 'cave']) {
        answers.add(running.change(name, 'gate', [Sight(at(0))]));
      }
      await nextTurn();
    }
    expect([running.fileName, (await Future.wait(answers)).nonNulls.length], ['cave', 1]);
    running.leave(mayReturn: false);
    expect(graphics.alive.length, 0);
  },
  'a state survives a return, a save and a new bake': () async {
    final packs = {'town': _town(), 'inn': _town()};
    final running = await run(packs);
    _changeState(running);
    await running.change('inn', null, []);
    expect(await _stateOf(running), _firstState);
    await running.change('town', null, []);
    expect(await _stateOf(running), _changedState);

    final before = running.streamer;
    await running.reload([Sight(at(0))]);
    expect(running.streamer == before, true);
    packs['town'] = _town(layers: ['gate', 'roof']);
    await running.reload([Sight(at(0))]);
    expect([running.map.isLayerOn('gate'), await _stateOf(running)], [true, _changedState]);

    final saved = jsonDecode(jsonEncode(running.state)) as Map<String, Object?>;
    expect(await _stateOf(await run(packs, CellbakeState.fromJson(saved))), _changedState);
    expect(await _stateOf(running..state = CellbakeState()), _firstState);
  },
  'a state of version 1 opens, and a bad one is refused': () async {
    const town = {
      'switches': {'roof': false},
      'opacities': {'roof': 0.5},
      'dismissed': [1],
      'tiles': 'Y2J0AQAA',
    };
    final state = CellbakeState.fromJson({
      'version': 1,
      'maps': {'town': town},
    });
    expect(await _stateOf(await run({'town': _town()}, state)), _changedState);
    await expectFault<FormatException>(() => CellbakeState.fromJson({'version': 2}), 'newer');
    await expectFault<FormatException>(
      () => CellbakeState.fromJson({
        'version': 1,
        'maps': {'town': 1},
      }),
      'not valid',
    );
  },
  'a map is hidden until its first whole view, for which a guess is kept': () async {
    final running = await run({'town': _town()});
    await running.streamer.load([at(2020)], isGuess: true);
    running.update([Sight(at(520))], 0.016, () {});
    expect(
      [
        running.isShownIn(Sight(at(520))),
        running.isShownIn(Sight(at(2020))),
        running.isShownIn(Sight(at(520))),
      ],
      [false, true, true],
    );
    running.update([Sight(at(520))], 0.016, () {});
    expect(awake(running.streamer).contains(20), false);
  },
  'the last four maps that left with their worlds are whole on their return': () async {
    final maps = [
      for (var i = 0; i < 5; i++) await run({'town': _town()}),
    ];
    for (final running in maps) {
      await running.streamer.load([at(20)]);
      running.leave(mayReturn: true);
    }
    expect(
      [for (final running in maps) (running..enter()).isShownIn(Sight(at(20)))],
      [false, true, true, true, true],
    );
  },
  'a map that returns keeps its cells until the camera has been aimed': () async {
    final running = await run({'town': packOf(road)});
    final (home, elsewhere) = (Sight(at(2020)), Sight(at(20)));
    await running.load([home]);
    running.update([home], 0, () {});
    running
      ..leave(mayReturn: true)
      ..enter()
      ..update([elsewhere], 0, () {});
    expect(running.isShownIn(home), true);
    running.update([elsewhere], 0, () {});
    expect(running.isWhole(home), false);
  },
};
