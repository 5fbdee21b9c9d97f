// What is drawn, in which order, and on which pixels of the screen.
import 'dart:math';

import 'package:flame_cellbake/src/core/blend.dart';
import 'package:flame_cellbake/src/core/draw_list.dart';
import 'package:flame_cellbake/src/core/geometry.dart';
import 'package:flame_cellbake/src/core/pixels.dart';
import 'package:flame_cellbake/src/core/screen_grid.dart';
import 'package:flame_cellbake/src/core/text_look.dart';

import '../../lib/flame_cellbake/test/packs.dart';
import 'checks.dart';
import 'memory_graphics.dart';

const _firstCell = Box(0, 0, 100, 100);

String _sprite(int id, int foot, {String tier = ''}) =>
    entity(id, 'tree', 10, inside: '<sp y="$foot" z="$id" $tier>${still('atlas.png', 10)}</sp>');

final Tests drawingTests = {
  'at any zoom, each screen pixel belongs to one tile, and shows its own texel clear of the edge': () async {
    final random = Random(1);
    for (var round = 0; round < 300; round++) {
      final zoom = [4.11, 0.61, 1.5, 2.0, 0.5 + 4 * random.nextDouble()][round % 5];
      final (origin, width) = (-random.nextInt(64) / 2 * zoom, 1200 / zoom);
      final grid = ScreenGrid(
        origin: Vec(origin, 0),
        zoom: Vec(zoom, 1),
        shift: const Vec(0, 0),
        tile: const Box(0, 0, 32, 32),
        view: Box(0, 0, width + 32, 1),
      );
      final (pictureFrom, pictureTo) = grid.snap(Box(0, 0, width, 1), const Vec(0, 0));
      double? end;
      for (var left = 0.0; left < width; left += 32) {
        final (from, to) = grid.snap(const Box(0, 0, 32, 1), Vec(left, 0));
        final start = origin + to.left * zoom;
        expect((start - start.round()).abs() < 1e-6 && (to.left - (end ?? to.left)).abs() < 1e-6, true);
        end = to.right;
        for (final centre in [0.5 / zoom, to.width - 0.5 / zoom]) {
          // Where the picture under the tile is read for the same screen pixel.
          final under = pictureFrom.left + to.left + centre - pictureTo.left - left;
          expect([under > 0.001 && under < 31.999, (from.left + centre - under).abs() < 0.005], [true, true]);
        }
      }
    }
  },
  'an image of any size is drawn whole, from small textures': () async {
    int colorAt(int x, int y) => 0xff000000 | x << 8 | y;
    final streamer = await open(
      {'sky.png': rgbaPng(4800, 3, colorAt)},
      manifest: {
        'planes': [repeatingPlane('sky.png', 4800, 3)],
      },
    );
    await streamer.load([at(0)]);
    expect(graphics.alive.every((image) => max(image.pixels.width, image.pixels.height) <= 2048), true);
    final quads = DrawList(streamer.map, const Box(4790, 0, 20, 3), 0).down.single.pictures;
    expect(quads.map((quad) => quad.to), const [Vec(0, 0), Vec(4800, 0)].map((to) => to));
    final shown = pixelsOf(quads.last);
    for (var x = 0; x < 4800; x++) {
      expect(shown.values[2 * 4800 + x], (0xff020000 | (x & 255) << 8 | x >> 8) >>> 0);
    }
  },
  'a tiny image that repeats fills a view with few quads': () async {
    final streamer = await open(
      {'dot.png': rgbaPng(1, 1)},
      manifest: {
        'planes': [repeatingPlane('dot.png', 1, 1)],
      },
    );
    await streamer.load([at(0)]);
    expect(DrawList(streamer.map, const Box(0, 0, 1000, 10), 0).down.single.pictures.length, 4);
  },
  'darkening by the ceiling and then adding gives the faded sum of Tiled': () async {
    final random = Random(2);
    for (var round = 0; round < 2000; round++) {
      final (fade, backdrop) = (0.1 + 0.9 * random.nextDouble(), random.nextInt(256));
      final pixels = Pixels(1, 1)
        ..values[0] = (255 * fade * random.nextDouble()).round() << 24 | random.nextInt(256);
      final (light, ceiling) = (premultiplied(pixels.values[0]) & 255, pixels.ceiling(fade).values[0]);
      final share = (ceiling >>> 24) / 255;
      final sum = (1 - share) * backdrop + share * min(backdrop, ceiling & 255) + light;
      expect((sum - backdrop - min(light, fade * (255 - backdrop))).abs() < 1.5, true);
    }
  },
  'actors are sorted by their feet or by priority, and an entity keeps its tier': () async {
    final streamer = await open(
      {
        'atlas.png': atlasPng,
        '0-0.objXml': '<p>${_sprite(1, 60)}${_sprite(2, 70)}${_sprite(3, 99, tier: 't="0"')}</p>',
      },
      manifest: {
        'planes': <Object>[],
        'tiers': [
          plane('', more: {'planesUnder': 0}),
        ],
      },
    );
    await streamer.load([at(0)]);
    final entities = streamer.map.objects.entities;
    final list = DrawList(streamer.map, _firstCell, 0, isTaken: (entity) => entity.id > 1);
    Object orderBy(ActorOrder order, double footOfCart) => stepsOf<String>(list, [
      (component: 'ghost', footY: 90, priority: -1, entity: null),
      (component: 'player', footY: 60, priority: 0, entity: null),
      (component: 'cart', footY: footOfCart, priority: 0, entity: entities[2]),
      (component: 'rug', footY: 99, priority: 0, entity: entities[3]),
      (component: 'bird', footY: 5, priority: 1, entity: null),
    ], order).map((step) => step.actor ?? 'tree').join(' ');
    expect(orderBy(ActorOrder.feet, 70), 'rug bird tree player cart ghost');
    expect(orderBy(ActorOrder.feet, 50), 'rug bird cart tree player ghost');
    expect(orderBy(ActorOrder.priority, 50), 'rug ghost tree cart player bird');
  },
  'a layer fades with its group, however often it is asked to': () async {
    final streamer = await open(
      {},
      manifest: {
        'layers': [
          separateLayer('inn'),
          {...separateLayer('roof'), 'parent': 0},
        ],
      },
    );
    final map = streamer.map..fadeLayer('inn', to: 0.5, seconds: 0);
    final opacities = <int>[];
    for (var frame = 0; frame < 5; frame++) {
      map
        ..fadeLayer('inn/roof', to: 0, seconds: 1)
        ..advanceFades(0.25);
      opacities.add((1000 * map.opacityOf(1)).round());
    }
    expect(
      [opacities, map.isLayerOn('roof')],
      [
        [375, 250, 125, 0, 0],
        true,
      ],
    );
  },
  'a text has the defaults of Tiled, and lies in its own turned box': () async {
    const sign =
        '<o nm="sign" id="1" x="20" y="10" w="30" h="80" rot="90" p="50,10 50,90 20,90 20,10">'
        '<tx v="Inn" halign="right" valign="center" color="#ff0000"/></o>';
    final streamer = await open({'0-0.objXml': '<p>$sign</p>'}, unit: 2);
    await streamer.load([at(0)]);
    final list = DrawList(streamer.map, _firstCell, 0);
    final look = TextLook(list.sprites.single.entity!, 2);
    expect([look.size, look.color, look.family, look.wraps], [16.0, 0xffff0000, null, false]);
    expect([look.corner, look.cornerOfText(const Vec(20, 10))], const [Vec(50, 10), Vec(60, 10)]);
    expect(
      stepsOf<String>(
        DrawList(streamer.map, _firstCell, 0, isTaken: (_) => true),
        [],
        ActorOrder.feet,
      ).length,
      2,
    );
  },
};
