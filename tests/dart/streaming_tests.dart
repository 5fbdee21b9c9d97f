// What the C++ loader cannot be asked about: when the Dart package reads, frees and throws.
import 'dart:math';
import 'dart:typed_data';

import 'package:flame_cellbake/src/core/draw_list.dart';
import 'package:flame_cellbake/src/core/errors.dart';
import 'package:flame_cellbake/src/core/geometry.dart';
import 'package:flame_cellbake/src/core/pacer.dart';
import 'package:flame_cellbake/src/core/pack.dart';
import 'package:flame_cellbake/src/core/properties.dart';
import 'package:flame_cellbake/src/core/queries.dart';
import 'package:flame_cellbake/src/core/streamer.dart';

import '../../lib/flame_cellbake/test/packs.dart';
import 'checks.dart';
import 'memory_graphics.dart';

/// An entity with a sprite, across the border of the cells 4 and 5.
final bridge = {
  'atlas.png': atlasPng,
  for (final column in [4, 5])
    '$column-0.objXml':
        '<p>${entity(7, 'bridge', 490, inside: '<sp y="60" z="0">${still('atlas.png', 490)}</sp>')}</p>',
};

/// Reads each texture that a frame would draw.
void draw(Streamer streamer, Box view) {
  final list = DrawList(streamer.map, view, 0);
  for (final drawing in list.down + list.sprites) {
    (drawing.pictures + drawing.animations).forEach(pixelsOf);
  }
}

final Tests streamingTests = {
  'update does not wait, and the cell in view comes first': () async {
    final streamer = await open(road);
    streamer.update([at(1020)]);
    expect(awake(streamer), <int>[]);
    await settle(streamer, [at(1020)]);
    expect(streamer.map.cells.keys.first.column, 10);
    expect(awake(streamer), [9, 10, 11]);
  },
  'a walk keeps only the window, and clear frees the rest': () async {
    final streamer = await open(road);
    var most = 0;
    for (var x = 0; x < 4000; x += 70) {
      await settle(streamer, [at(x)]);
      most = max(most, graphics.alive.length);
    }
    expect([most, graphics.made], [4 + 1, 40 + 1]);
    streamer.clear();
    expect(graphics.alive.length, 0);
  },
  'pacing over a border reads nothing again': () async {
    final streamer = await open(road);
    for (final x in [480, 510, 480, 510, 480]) {
      await settle(streamer, [at(x)]);
    }
    expect(graphics.made, 4 + 1);
  },
  'each of two views has its cells': () async {
    final streamer = await open(road);
    await settle(streamer, [at(220), at(3020)]);
    expect(awake(streamer), [1, 2, 3, 29, 30, 31]);
  },
  'a view far outside, or vast, costs no more than the map': () async {
    final streamer = await open(road);
    await settle(streamer, [at(-1e15)]);
    expect(awake(streamer), <int>[]);
    await settle(streamer, [const Box(-1e15, -1e15, 2e15, 2e15)]);
    expect(awake(streamer).length, 40);
  },
  'a place is held until it is seen, or until the next': () async {
    final streamer = await open(road);
    await streamer.load([at(2020)], holdUntilSeen: at(2020).center);
    await settle(streamer, [at(20)]);
    expect(awake(streamer), [0, 1, 20]);
    await streamer.load([at(3020)], holdUntilSeen: at(3020).center);
    expect(awake(streamer), [0, 1, 30]);
    await settle(streamer, [at(3020)]);
    await settle(streamer, [at(20)]);
    expect(awake(streamer), [0, 1]);
  },
  'clear lets a waiting caller go on, and frees what arrives later': () async {
    final streamer = await open(road);
    final loading = streamer.load([at(2020)]);
    streamer.clear();
    await loading;
    await settle(streamer, []);
    expect([graphics.made > 0, graphics.alive.length], [true, 0]);
  },
  'an entity that is handed from cell to cell stays the same': () async {
    final streamer = await open(bridge);
    await settle(streamer, [at(320)]);
    final first = streamer.map.objects.entities[7];
    expect(
      [awake(streamer), streamer.hasObjectsUnder(at(420)), streamer.hasObjectsUnder(at(495))],
      [
        [4],
        true,
        false,
      ],
    );
    for (final x in [420, 520, 660]) {
      await settle(streamer, [at(x)]);
      expect(identical(streamer.map.objects.entities[7], first!), true);
      draw(streamer, at(x));
    }
    expect(awake(streamer), [5]);
  },
  'a dismissed entity stays asleep when its cell wakes again': () async {
    final streamer = await open(bridge);
    streamer.map.setDismissed(7, dismissed: true);
    await settle(streamer, [at(500)]);
    expect([streamer.map.objects.entities.length, streamer.map.objects.drawnEntities.length], [0, 0]);
    streamer.map.setDismissed(7, dismissed: false);
    expect([streamer.map.objects.entities.length, streamer.map.objects.drawnEntities.length], [1, 1]);
  },
  'no order of jumps, loads and clears draws a freed texture or loses one': () async {
    final (streamer, random) = (await open({...road, ...bridge}), Random(1));
    for (var step = 0; step < 600; step++) {
      final view = at(random.nextInt(1000));
      switch (random.nextInt(12)) {
        case 0:
          streamer.clear();
        case 1:
          streamer.load([view], holdUntilSeen: view.center).ignore();
        case < 5:
          playFrame(streamer, [view]);
        case < 7:
          draw(streamer, const Box(0, 0, 1200, 100));
        default:
          await nextTurn();
      }
    }
    streamer.clear();
    await settle(streamer, []);
    expect([graphics.made > 50, graphics.alive.length], [true, 0]);
  },
  'a damaged cell is reported once, frees its textures and counts as empty': () async {
    final streamer = await open({...road, '5-0_down.anim': '<p><an'});
    await streamer.load([at(520)]);
    expect(
      ['${faults.single}'.contains('maps/a.cellpack: the pack is damaged'), graphics.alive.length],
      [true, 0],
    );
    await settle(streamer, [at(2000)]);
    await settle(streamer, [at(420)]);
    await settle(streamer, [at(420)]);
    expect(
      [faults.length, awake(streamer)],
      [
        2,
        [3, 4, 5],
      ],
    );
  },
  'reading ahead takes a share of each frame, and none between frames': () async {
    // By this clock each step takes half a millisecond.
    var steps = 0;
    final streamer = streamerOf(await Pack.open('a', packOf(road), pacer: Pacer(clock: () => steps++ * 500)));
    await streamer.load([at(1020)]);
    var frames = 0;
    do {
      final before = steps;
      streamer.pack.pacer.play(() => steps++);
      playFrame(streamer, [at(1020)]);
      for (var turn = 0; turn < 8; turn++) {
        await nextTurn();
      }
      // Drawing took one millisecond, which leaves time for two steps.
      expect(steps - before <= 3 + 2 * 2, true);
      frames++;
    } while (!streamer.isIdle);
    expect(
      [frames > 2, awake(streamer)],
      [
        true,
        [9, 10, 11],
      ],
    );
  },
  'a cell that is about to show is read between frames too': () async {
    // By this clock a frame has time for one step.
    var steps = 0;
    final streamer = streamerOf(
      await Pack.open('a', packOf(road), pacer: Pacer(clock: () => steps++ * 2000)),
    );
    await settle(streamer, [at(50)]);
    for (var x = 50; x < 800; x += 20) {
      playFrame(streamer, [at(x)]);
      expect([x, streamer.hasWhole(at(x))], [x, true]);
      for (var turn = 0; turn < 8; turn++) {
        await nextTurn();
      }
    }
  },
  'the walls of a cell ahead wake a few in each frame, and all at once when it shows': () async {
    final walls = [for (var y = 0; y < 100; y++) '<o nm="" p="210,$y 220,$y"/>'];
    final streamer = await open({'2-0.objXml': '<p>${walls.join()}</p>'});
    while (streamer.map.objects.walls.isEmpty) {
      await nextTurn();
      playFrame(streamer, [at(150)]);
    }
    playFrame(streamer, [at(150)]);
    expect([streamer.map.objects.walls.length, streamer.hasObjectsUnder(at(210))], [10 + 9, false]);
    playFrame(streamer, [at(210)]);
    expect([streamer.map.objects.walls.length, streamer.hasObjectsUnder(at(210))], [100, true]);
  },
  'cells with walls that are left behind sleep one by one': () async {
    final streamer = await open({
      for (var column = 0; column < 3; column++) '$column-0.objXml': '<p>${floorIn(column)}</p>',
    });
    await settle(streamer, [at(150)]);
    expect(
      [
        for (var frame = 0; frame < 3; frame++) (streamer..update([at(900)])).map.cells.length,
      ],
      [2, 1, 0],
    );
  },
  'the walls of a cell behind sleep a few in each frame, and are never there twice': () async {
    final walls = [for (var y = 0; y < 100; y++) '<o nm="" p="210,$y 220,$y"/>'];
    final streamer = await open({'2-0.objXml': '<p>${walls.join()}</p>'});
    int countAfter(List<Box> views) => (streamer..update(views)).map.objects.walls.length;
    await settle(streamer, [at(210)]);
    expect(
      [
        countAfter([at(900)]),
        countAfter([at(900)]),
        streamer.map.cells.length,
      ],
      [90, 81, 0],
    );
    await streamer.load([at(210)]);
    expect(
      [
        countAfter([at(210)]),
        countAfter([at(210)]),
      ],
      [100, 100],
    );
    await settle(streamer, [at(900)]);
    expect(countAfter([at(900)]), 0);
    await settle(streamer, [at(210)]);
    expect(
      [
        countAfter([at(900)]),
        (streamer..clear()).map.objects.walls.length,
      ],
      [90, 0],
    );
  },
  'cells on the course of a view are read before those beside it': () async {
    for (final (from, last) in [(1040, 7), (1050, 13)]) {
      final streamer = Streamer(
        await Pack.open(
          'a',
          packOf({for (var column = 0; column < 20; column++) '$column-0.objXml': '<p></p>'}),
        ),
        MemoryGraphics().upload,
        onFault: Error.throwWithStackTrace,
        reach: 3,
      );
      // A view far away makes the next one plan again.
      streamer.update([at(from), at(-1e6)]);
      await settle(streamer, [at(1045)]);
      expect(streamer.map.cells.keys.last.column, last);
    }
  },
  'each kind of bad content is named': () async {
    final blocks = {
      'blocks': {
        'size': [50, 50],
        'origin': [0, 0],
        'pages': [2],
      },
    };
    for (final (files, fault) in <(Map<String, Object>, String)>[
      ({'0-0_down.png': rgbaPng(9, 9)}, 'has the wrong size'),
      (
        {
          '0-0_down.png': [1, 2, 3],
        },
        'cannot be decoded',
      ),
      ({'0-0_down.png': cellPng.sublist(0, 999)}, 'cut short'),
      ({'0-0_down.png': cellPng.sublist(0)..[23] += 1}, 'cut short'),
      ({'0-0_down.png': cellPng.sublist(0)..[24] = 16}, 'no PNG of this kind'),
      ({'0-0_down.png': cellPng.sublist(0)..[43] = 0xff}, 'cannot be decoded'),
      ({'0-0_down.anim': '<p>${still('gone.png', 0)}</p>'}, 'gone.png is missing'),
      (
        {'0-0_down.anim': '<p>${still('a.png', 0)}</p>', 'a.png': rgbaPng(19, 20)},
        'a frame lies outside a.png',
      ),
      ({'0-0_down.anim': '<p><an src="a" w="1" h="1"/></p>'}, 'has no frames'),
      (
        {
          '0-0_down.blocks': [0, 0, 0],
        },
        'too few blocks',
      ),
      ({'0-0_down.blocks': List.filled(9 * 4, 0)}, 'too many blocks'),
      (
        {
          '0-0_down.blocks': [0, 0, 0, 3],
        },
        'on no page',
      ),
      (
        {
          '0-0_down.blocks': [0, 0, 0, 255, 255, 255, 255, 255, 1],
        },
        'too large',
      ),
      (
        {
          '0-0_down.blocks': [0, 0, 0, 2],
          'page-0.png': rgbaPng(50, 50),
        },
        'outside its page',
      ),
      ({'0-0.objXml': '<p><o nm="" p="1,2"/></p>'}, 'too few points'),
      ({'0-0.objXml': '<p><o nm="" p="1,2 3,NaN"/></p>'}, 'not a number'),
      ({'0-0.objXml': '<p><o nm="" p="1,2 3,4"><sw l="5"/></o></p>'}, 'names no layer'),
      ({'0-0.objXml': '<p><o nm="&#99999999;"/></p>'}, 'XML'),
      ({'0-0.objXml': '<p></p></p>'}, 'XML'),
      (
        {
          '0-0.objXml': Uint8List.fromList([255, 254]),
        },
        'damaged',
      ),
    ]) {
      final streamer = await open(files, manifest: blocks);
      await streamer.load([at(0)]);
      await expectFault<CellbakeException>(() => throw faults.single, fault);
    }
  },
  'a pack that cannot be opened says what to do': () async {
    for (final (manifest, advice) in <(Map<String, Object?>, String)>[
      ({'pack': 3, 'cell': 'anything'}, 'flutter pub upgrade'),
      ({'format': 2}, 'Run `flutter pub upgrade`'),
      ({'pack': 1}, 'Bake it again'),
      (
        {
          'cell': [0, 1],
        },
        '"cell" is not valid',
      ),
      (
        {
          'planes': [1],
        },
        '"planes" is not valid',
      ),
    ]) {
      await expectFault<CellbakeException>(() => open({}, manifest: manifest), advice);
    }
    await expectFault<CellbakeException>(
      () => Pack.open('a', Uint8List.fromList('<html>'.codeUnits)),
      'not a pack',
    );
    final streamer = await open({});
    await expectFault<ArgumentError>(() => streamer.map.isLayerOn('roof'), '--separate-layer "roof"');
  },
  'what a later version adds is passed over': () async {
    final streamer = await open(
      {
        '0-0.objXml': '<p><new a="1"><o nm="inner"/></new>${entity(1, 'a', 0, inside: '<new/>')}</p>',
        'new.bin': 'x',
      },
      manifest: {'new': 1},
    );
    await streamer.load([at(0)]);
    expect(streamer.map.objects.entities.keys, '(1)');
  },
  'properties have their types': () async {
    const inside =
        '<pr n="hp" t="int" v="3"/><pr n="far" t="float" v="-inf"/><pr n="tint" t="color" v="#102030"/>'
        '<pr n="stats" t="class"><pr n="shy" t="bool" v="true"/></pr>';
    final streamer = await open({'0-0.objXml': '<p>${entity(1, 'a', 0, inside: inside)}</p>'});
    await streamer.load([at(0)]);
    final properties = streamer.map.objects.entities[1]!.properties;
    expect(properties.getValue<int>('hp'), 3);
    expect(properties.getValue<double>('hp'), 3.0);
    expect(properties.getValue<double>('far'), double.negativeInfinity);
    expect(properties.getValue<int>('tint'), 0xff102030);
    expect(properties.getValue<Properties>('stats')!.getValue<bool>('shy'), true);
    expect(properties.getValue<String>('none'), null);
    await expectFault<ArgumentError>(() => properties.getValue<String>('hp'), '"hp" is of type int');
  },
  'walls, zones and entities are in the units of the game': () async {
    const floor = '<o nm="" p="0,80 100,80" gp="-10,70"/><z p="0,0 50,0 50,50 0,50"/>';
    final streamer = await open({'0-0.objXml': '<p>$floor${entity(1, 'a', 30)}</p>'}, unit: 10);
    await streamer.load([at(0)]);
    final objects = streamer.map.objects;
    expect(objects.entities[1]!.box, const Box(3, 4, 2, 2));
    expect(objects.walls.single.chain, const [Vec(-1, 7), Vec(0, 8), Vec(10, 8), Vec(0, 8)]);
    expect(objects.castRay(const Vec(5, 0), const Vec(5, 9))!.distance, 8.0);
    expect(objects.castRay(const Vec(5, 0), const Vec(5, 9), where: (_) => false), null);
    expect([objects.zonesAt(const Vec(4.9, 0)).length, objects.zonesAt(const Vec(5, 0)).length], [1, 0]);
  },
};
