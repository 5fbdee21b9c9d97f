// What a view that is scaled down wakes, keeps and shows.
import 'dart:math';

import 'package:flame_cellbake/src/core/draw_list.dart';
import 'package:flame_cellbake/src/core/geometry.dart';
import 'package:flame_cellbake/src/core/pacer.dart';
import 'package:flame_cellbake/src/core/running_map.dart';
import 'package:flame_cellbake/src/core/sight.dart';

import '../../lib/flame_cellbake/test/packs.dart';
import 'checks.dart';
import 'memory_graphics.dart';
import 'reduced_check.dart';

const _white = 0xffffffff, _green = 0xff00ff00;
final _snow = rgbaPng(cellSide, cellSide, (_, _) => _white);

/// 4000 px of snow with a floor, a sign, and a green tree that covers the pixels 512 to 532 and 40 to 60.
final _land = {
  'tree.png': rgbaPng(20, 20, (_, _) => _green),
  for (var column = 0; column < 40; column++) ...{
    '$column-0_down.png': _snow,
    '$column-0.objXml': '<p>${floorIn(column)}</p>',
  },
  '5-0.objXml':
      '<p>${entity(1, 'tree', 512, inside: '<sp y="60" z="0">${still('tree.png', 512)}</sp>')}'
      '${entity(2, 'sign', 550, inside: '<tx v="Inn"/>')}</p>',
};

Future<RunningMap> _play([Map<String, Object> more = const {}]) => run({
  'town': packOf(
    {..._land, ...more},
    manifest: {
      'layers': [separateLayer('snow')],
      'planes': [
        plane('down', more: {'switch': 0}),
      ],
    },
  ),
});

/// A screen of 200 by 20 px.
Sight _looking(double x, double scale, {double? leastScale, Vec? target, String camera = 'main'}) => Sight(
  Box(x - 100 / scale, 50 - 10 / scale, 200 / scale, 20 / scale),
  scale: scale,
  leastScale: leastScale,
  target: target,
  camera: camera,
);

extension on RunningMap {
  Future<void> settle(List<Sight> sights) async {
    for (var calm = 0; calm < 2; calm = streamer.isIdle ? calm + 1 : 0) {
      update(sights, 0, () {});
      await nextTurn();
    }
  }

  List<Quad> picturesOf(Sight sight) => [...drawListFor(sight, 0).down.expand((drawing) => drawing.pictures)];

  /// Whether the pictures fill just the snow in view, once each, from images that are alive.
  bool fills(Sight sight) {
    final snow = sight.view.intersection(const Box(0, 0, 4000, 100))!;
    var area = 0.0;
    for (final quad in picturesOf(sight)) {
      quad.forEachPart((part, _, _) => (part.image as MemoryImage).pixels);
      final shown = Box(
        quad.to.x,
        quad.to.y,
        quad.from.width * quad.reduction,
        quad.from.height * quad.reduction,
      );
      if (shown.intersection(snow) case final part?) area += part.width * part.height;
    }
    return (area - snow.width * snow.height).abs() < 1e-3;
  }
}

final Tests zoomingTests = {
  'the reduction is the nearest power of two, below half the size': () async {
    expect([4.0, 0.5, 0.49, 0.36, 0.35, 0.063, 0.0, double.nan].map(reductionFor).toList(), [
      1,
      1,
      2,
      2,
      4,
      16,
      1 << 24,
      1,
    ]);
  },
  'a reduced view wakes nothing but the objects round its target, and its memory follows the screen':
      () async {
        final running = await _play();
        await running.settle([_looking(2000, 0.05)]);
        expect(
          [running.fills(_looking(2000, 0.05)), running.map.cells.length, graphics.alive.length],
          [true, 0, 1],
        );
        await running.settle([_looking(2000, 0.05, target: const Vec(1050, 50))]);
        expect(awake(running.streamer), [7, 8, 9, 10, 11, 12, 13]);
        expect([running.map.objects.walls.length, graphics.alive.length], [7, 1]);
        for (var x = 0.0; x < 4000; x += 500) {
          await running.settle([_looking(x, 0.4)]);
          expect([running.fills(_looking(x, 0.4)), graphics.alive.length <= 6], [true, true]);
        }
        await running.settle([_looking(2050, 4)]);
        expect([awake(running.streamer).length, graphics.alive.length], [2 * 3, 3]);
      },
  'actors keep their floors in a game whose only view is reduced': () async {
    final (running, sight) = (await _play(), _looking(2000, 0.05));
    running.actors = () => const [Vec(3050, 50), Vec(9000, 50)];
    await running.load([sight]);
    expect(awake(running.streamer), [29, 30, 31]);
    await running.settle([sight]);
    expect(awake(running.streamer), [29, 30, 31]);
    await running.settle([sight, _looking(-900, 4, camera: 'near')]);
    expect(awake(running.streamer), [0]);
  },
  'a minimap is not waited for, and does not count as seeing a prepared place': () async {
    final (running, sights) = (await _play(), [_looking(50, 4), _looking(2000, 0.05, camera: 'minimap')]);
    await running.load(sights);
    expect(sights.map(running.isWhole), (true, false));
    await running.load(
      RunningMap.sightsRound(const Vec(3050, 50), sights, running.map.manifest),
      holdUntilSeen: const Vec(3050, 50),
    );
    await running.settle(sights);
    expect([sights.every(running.fills), running.isWhole(_looking(3050, 4))], [true, true]);
  },
  'with a least scale, no jump of the zoom shows a hole, or loses an image': () async {
    final (running, random) = (await _play(), Random(5));
    await running.load([_looking(2000, 1, leastScale: 0.04)]);
    var standIns = 0;
    for (var jump = 0; jump < 40; jump++) {
      final sight = _looking(2000, pow(0.04, random.nextDouble()).toDouble(), leastScale: 0.04);
      for (var frames = random.nextInt(8); frames >= 0; frames--) {
        running.update([sight], 0, () {});
        expect(running.fills(sight), true);
        standIns += running.picturesOf(sight).where((quad) => quad.reduction != sight.reduction).length;
        await nextTurn();
      }
      if (jump % 8 == 0) await running.settle([sight]);
    }
    running.leave(mayReturn: false);
    await running.settle([]);
    expect([standIns > 0, graphics.alive.length], [true, 0]);
  },
  'without one, what is there stands in for the next step out, and for any step in': () async {
    final running = await _play();
    for (final scale in [0.55, 0.45, 0.25, 0.13, 0.07, 0.04, 0.3, 1.0]) {
      final sight = _looking(2000, scale);
      running.update([sight], 0, () {});
      expect([scale, running.fills(sight)], [scale, scale != 0.55]);
      await running.settle([sight]);
      expect(running.picturesOf(sight).map((quad) => quad.reduction).toSet(), {sight.reduction});
    }
  },
  'a camera that starts to zoom out gets a picture for the rest of the way, until it is back': () async {
    final running = await _play();
    await running.settle([_looking(2000, 0.7)]);
    expect(running.streamer.patches.covers(_looking(2000, 0.07)), false);
    await running.settle([_looking(2000, 0.69)]);
    running.update([_looking(2000, 0.07)], 0, () {});
    expect(running.fills(_looking(2000, 0.07)), true);
    await running.settle([_looking(2000, 1)]);
    expect(graphics.alive.length, awake(running.streamer).length ~/ 2);
  },
  // A browser's inflater takes its own time, which no count of turns stands for.
  if (!const bool.fromEnvironment('dart.library.js_interop'))
    'a steady zoom out shows no hole, even if only two turns fit between two frames': () async {
      // By this clock each step takes a millisecond.
      var steps = 0;
      final running = await run({'town': packOf(_land)}, null, Pacer(clock: () => steps++ * 1000));
      await running.settle([_looking(2000, 1)]);
      for (var scale = 1.0; scale > 0.05; scale *= 0.93) {
        final sight = _looking(2000, scale);
        running.update([sight], 0, () {});
        expect([scale, running.isWhole(sight)], [scale, true]);
        await nextTurn();
        await nextTurn();
      }
      await running.settle([]);
    },
  'a reduced picture follows switches, fades, and entities that go or are taken': () async {
    final (running, sight) = (await _play(), _looking(500, 0.25));
    final map = running.map;
    Future<void> expectTree(int color, {int snow = _white, int texts = 1}) async {
      await running.settle([sight]);
      final list = running.drawListFor(sight, 0);
      final pixels = flatten(list.down, const Box(508, 48, 8, 4), 4).values;
      expect(
        [pixels, list.down.where((drawing) => drawing.entity != null).length],
        [
          [snow, color],
          texts,
        ],
      );
    }

    await expectTree(_green);
    map.setDismissed(1, dismissed: true);
    await expectTree(_white);
    map
      ..setDismissed(1, dismissed: false)
      ..setDismissed(2, dismissed: true)
      ..fadeLayer('snow', to: 0.2, seconds: 0);
    await expectTree(_green, snow: 0x33ffffff, texts: 0);
    map.switchLayer('snow', on: false);
    running.streamer.patches.takenIds = () => [1];
    await expectTree(0, snow: 0, texts: 0);
  },
  'billions of empty cells between a map and a far object cost nothing': () async {
    const far = 1 << 22;
    final running = await run({
      'town': packOf(
        {
          'tree.png': rgbaPng(20, 20, (_, _) => _green),
          '0-0_down.png': _snow,
          '20000-20000_down.png': _snow,
          '0-0.objXml':
              '<p>${entity(
                1,
                'tree',
                far,
                y: far,
                inside: '<sp y="60" z="0">${still('tree.png', far, y: far)}</sp>',
              )}'
              '${entity(2, 'sign', far - 5000, y: far, inside: '<tx v="Inn"/>')}</p>',
        },
        columns: 1,
        manifest: {
          'bounds': [0, 0, far + 20, far + 20],
        },
      ),
    });
    const all = Box(0, 0, far * 2.0, far * 2.0);
    await running.settle([Sight(all)]);
    expect(awake(running.streamer), [0, 0, 20000]);

    await running.settle([_looking(50, 1)]);
    final jump = Sight(all, scale: 1 / 32768, camera: 'main');
    running.update([jump], 0, () {});
    expect([running.isWhole(jump), running.picturesOf(jump).length], [false, 1]);
    await running.settle([jump]);
    expect([running.isWhole(jump), running.picturesOf(jump).length], [true, 1]);

    final near = Sight(const Box(far - 6400.0, far - 6400.0, 12800, 12800), scale: 1 / 20);
    await running.settle([near]);
    final list = running.drawListFor(near, 0).down;
    expect(flatten(list, const Box(far + 0.0, far + 0.0, 16, 16), 16).values, [_green]);
    expect(list.map((drawing) => drawing.entity?.name).nonNulls.toSet(), {'sign'});
  },
  'a jump to a vast view does not fill it with copies of an image': () async {
    final running = await run({
      'town': packOf(
        {'sky.png': _snow},
        manifest: {
          'planes': [repeatingPlane('sky.png', cellSide, cellSide)],
        },
      ),
    });
    await running.settle([_looking(50, 1)]);
    final vast = _looking(50, 0.0001);
    running.update([vast], 0, () {});
    expect(running.picturesOf(vast).length, 0);
    await running.settle([vast]);
    expect(running.picturesOf(vast).map((quad) => quad.reduction).toSet(), {vast.reduction});
  },
  'a sprite of a tier that the map lacks is reported, even if its parts are written as covers': () async {
    final cover = still('tree.png', 0).replaceFirst('<an', '<an y="0" z="0"');
    final streamer = await open({..._land, '0-0.objXml': '<p><sp y="0" z="0" t="99">$cover</sp></p>'});
    await settle(streamer, [], reduced: [_looking(50, 0.25)]);
    expect({...faults.map((fault) => '$fault'.contains('names no tier'))}, {true});
  },
  'a damaged cell is reported, and is empty in a reduced picture': () async {
    final streamer = await open({..._land, '1-0_down.png': rgbaPng(9, 9), '2-0_down.anim': '<p><an'});
    final sight = _looking(200, 0.25);
    await settle(streamer, [], reduced: [sight]);
    final pixels = flatten(streamer.patches.drawListFor(sight).down, const Box(0, 0, 400, 4), 4).values;
    expect([pixels[24], pixels[25], pixels[74], pixels[75]], [_white, 0, 0, _white]);
    expect(faults.map((fault) => '$fault'.contains('the pack is damaged')), (true, true));
  },
};
