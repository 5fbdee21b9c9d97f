// What is drawn, and in which order.
import 'dart:ui';

import 'package:flame/components.dart';
import 'package:flame_cellbake/flame_cellbake.dart';
import 'package:flame_test/flame_test.dart';
import 'package:flutter_test/flutter_test.dart';

import 'harness.dart';
import 'packs.dart';

const halfRed = Color(0x80ff0000), pink = Color(0xffff7f7f);

String tree(int x) => entity(1, 'tree', x, inside: '<sp y="60" z="0">${still('tree.png', x)}</sp>');

void main() {
  TestWidgetsFlutterBinding.ensureInitialized();

  for (final unit in [1.0, 32.0]) {
    testWithFlameGame('actors stand between the planes and among the sprites, at $unit px a unit', (
      game,
    ) async {
      final map = await show(game, pixelsPerUnit: unit, {
        '0-0_down.png': solidPng(100, green),
        '0-0_high.png': pngOf(100, 100, {const Rect.fromLTWH(0, 0, 100, 42): white}),
        '0-0.objXml': '<p>${tree(40)}</p>',
        'tree.png': solidPng(20, blue),
      });
      final actor = RectangleComponent.square(size: 20 / unit, paint: Paint()..color = red);
      await map.ensureAdd(actor..position = Vector2(30, 39) / unit);
      var at = await game.screenshot();
      expect([at(35, 40), at(35, 50), at(45, 50), at(5, 50)], [white, red, blue, green]);
      actor.y = 41 / unit;
      at = await game.screenshot();
      expect([at(45, 50), at(55, 50)], [red, blue]);
    });
  }

  testWithFlameGame('blocks keep their place and their alpha, and a second coat lies over the first', (
    game,
  ) async {
    final page = pngOf(50, 100, {
      const Rect.fromLTWH(0, 0, 50, 50): blue,
      const Rect.fromLTWH(0, 50, 50, 50): halfRed,
    });
    await show(
      game,
      {
        '1-0_down.blocks': [1, 2, 0, 1, 2, 0, 0, 0],
        'page-0.png': page,
      },
      manifest: {
        'background': '#ffffff',
        'blocks': {
          'size': [50, 50],
          'origin': [0, 0],
          'pages': [2],
        },
      },
    );
    final at = await game.screenshot();
    expect(at(149, 49), const Color(0xff80007f));
    expect([at(149, 99), at(150, 50), at(199, 99), at(150, 49)], [white, blue, blue, pink]);
  });

  testWithFlameGame('animations follow one clock, and make no components', (game) async {
    const frames = '<fr dr="0.1" cl="0" rw="0"/><fr dr="0.2" cl="1" rw="0"/>';
    final map = await show(game, {
      'atlas.png': pngOf(40, 20, {
        const Rect.fromLTWH(0, 0, 20, 20): red,
        const Rect.fromLTWH(20, 0, 20, 20): blue,
      }),
      '0-0_down.anim': '<p><an src="atlas.png" w="20" h="20">$frames<ps x="0" y="0"/></an></p>',
      '1-0_down.anim': '<p><an src="atlas.png" w="20" h="20" loop="0">$frames<ps x="100" y="0"/></an></p>',
    });
    for (final (dt, colors) in [
      (0.09, [red, red]),
      (0.02, [blue, blue]),
      (0.2, [red, blue]),
    ]) {
      game.update(dt);
      final at = await game.screenshot();
      expect([at(5, 5), at(105, 5)], colors);
    }
    expect(map.descendants().whereType<PositionComponent>(), isEmpty);
  });

  testWithFlameGame('an atlas that was drawn can be freed', (game) async {
    final map = await show(game, {
      '0-0_down.anim': '<p>${still('a.png', 0)}</p>',
      'a.png': solidPng(20, red),
    });
    expect((await game.screenshot())(5, 45), red);
    map.removeFromParent();
    await game.ready();
    expect((await game.screenshot())(5, 45), clear);
  });

  testWithFlameGame('planes repeat, lag behind, blend and switch', (game) async {
    const yellow = Color(0xffffff00);
    final map = await show(
      game,
      {
        'sky.png': pngOf(20, 10, {const Rect.fromLTWH(0, 0, 10, 10): red}),
        '1-0_glow.png': solidPng(100, green),
      },
      manifest: {
        'layers': [separateLayer('lamps', on: false)],
        'planes': [
          plane(
            'sky',
            more: {
              'image': 'sky.png',
              'offset': [0, 5],
              'size': [20, 10],
              'repeat': [true, false],
              'parallax': [0.5, 1],
            },
          ),
          plane('glow', more: {'blend': 'add', 'switch': 0}),
        ],
      },
    );
    // The view's centre is at 110, so the sky is moved by 55 in the world, and by 45 on the screen.
    game.lookAt(10);
    var at = await game.screenshot();
    expect([at(104, 5), at(105, 5), at(114, 14), at(115, 5), at(105, 15)], [clear, red, red, clear, clear]);
    map.switchLayer('lamps', on: true);
    at = await game.screenshot();
    expect([at(104, 5), at(105, 5), map.isLayerOn('lamps')], [green, yellow, true]);
  });

  testWithFlameGame('a faded layer in add mode is as bright as in Tiled', (game) async {
    await show(
      game,
      {
        '0-0_down.png': pngOf(100, 100, {
          const Rect.fromLTWH(0, 0, 50, 100): const Color(0xffc8c8c8),
          const Rect.fromLTWH(50, 0, 50, 100): const Color(0xff202020),
        }),
        '0-0_glow.png': solidPng(100, const Color(0x80ff4000)),
      },
      manifest: {
        'planes': [
          plane('down'),
          plane('glow', more: {'blend': 'add', 'fade': 0.5}),
        ],
      },
    );
    final at = await game.screenshot();
    final channels = [
      for (final color in [at(5, 5), at(55, 5)]) ...[color.r, color.g, color.b],
    ];
    expect(channels, [
      for (final value in [228, 228, 200, 144, 64, 32]) closeTo(value / 255, 0.006),
    ]);
  });

  testWithFlameGame('a text is drawn in its colour and at its side of its box', (game) async {
    const style = 'color="#ff0000" pixelsize="30" halign="right" valign="bottom" bold="1"';
    await show(game, {
      '0-0.objXml': '<p><o nm="a" id="1" x="0" y="0" w="100" h="100"><tx v="M" $style/></o></p>',
    });
    final at = await game.screenshot();
    final inked = [
      for (var x = 0; x < 200; x += 2)
        for (var y = 0; y < 100; y += 2)
          if (at(x, y) == red) (x, y),
    ];
    expect(inked, isNotEmpty);
    expect(inked.where((at) => at.$1 < 60 || at.$1 > 100 || at.$2 < 55), isEmpty);
  });

  testWithFlameGame('a layer fades, an entity is tinted, and actors may go by priority', (game) async {
    final map = await show(
      game,
      {
        '1-0_roof.png': solidPng(100, red),
        '0-0.objXml': '<p>${tree(40)}</p>',
        'tree.png': solidPng(20, blue),
      },
      builders: {'tree': (entity) => EntityComponent(entity)..tint(green)},
      manifest: {
        'background': '#ffffff',
        'layers': [separateLayer('roof')],
        'planes': [
          plane('roof', more: {'switch': 0}),
        ],
      },
    );
    await map.ensureAdd(
      RectangleComponent.square(position: Vector2(30, 30), size: 20, paint: Paint()..color = red),
    );
    map.fadeLayer('roof', to: 0, seconds: 1);
    game.update(0.5);
    final at = await game.screenshot();
    expect([at(150, 5).r, at(150, 5).g, at(45, 45)], [1, closeTo(0.5, 0.01), green]);
    map.actorOrder = ActorOrder.priority;
    expect((await game.screenshot())(45, 45), red);
  });

  testWithFlameGame('a live tile is drawn with each flip, blocks, and is saved', (game) async {
    const rock =
        '<t s="rocks" i="0" at="-10,-10"><an src="a.png" w="20" h="20"><fr dr="1" cl="0" rw="0"/><ps x="0" y="0"/></an>'
        '<cs lp="1" p="-10,-10 10,-10 10,10 -10,10"/></t>';
    final map = await show(
      game,
      {
        'live-0.tiles': '<p me="0.5">$rock</p>',
        'a.png': pngOf(20, 20, {const Rect.fromLTWH(2, 0, 1, 1): red}),
      },
      manifest: {
        'grid': {
          'orientation': 'orthogonal',
          'tile': [20, 20],
          'origin': [10, 10],
          'places': [0, 0, 200, 5],
        },
        'layers': [separateLayer('rocks')],
        'live': [
          {'layer': 0, 'stock': 0, 'down': 0},
        ],
      },
    );
    for (var column = 0; column < 8; column++) {
      map.setTile('rocks', Place(column, 1), TileId('rocks', 0, flips: 2 * column));
    }
    final at = await game.screenshot();
    const marks = [(2, 0), (0, 2), (2, 19), (0, 17), (17, 0), (19, 2), (17, 19), (19, 17)];
    expect([for (final (column, (x, y)) in marks.indexed) at(20 * column + x, 20 + y)], everyElement(red));
    expect(
      map.slide(const Rect.fromLTWH(20, 0, 10, 10), Vector2(120, 50)).moved.toVector2(),
      Vector2(120, 10),
    );
    expect(map.findPath(const Place(0, 0), const Place(0, 2)), hasLength(19));
    final saved = map.state.toJson();
    map.state = CellbakeState();
    expect(map.isBlocked(const Place(3, 1)), false);
    map.state = CellbakeState.fromJson(saved);
    expect([map.isBlocked(const Place(3, 1)), map.tileAt('rocks', const Place(3, 1))!.flips], [true, 6]);
  });

  testWithFlameGame('an EntityComponent takes its sprite along', (game) async {
    final map = await show(
      game,
      {'0-0.objXml': '<p>${tree(40)}</p>', 'tree.png': solidPng(20, blue)},
      builders: {'tree': EntityComponent.new},
    );
    final component = map.firstChild<EntityComponent>()!..x += 100;
    var at = await game.screenshot();
    expect([at(45, 45), at(145, 45), component.footY], [clear, blue, 60]);
    map.dismissEntity(1);
    at = await game.screenshot();
    expect([at(45, 45), at(145, 45)], [clear, clear]);
  });

  testWithFlameGame('the debug view shows walls and zones', (game) async {
    final map = await show(game, {
      '0-0.objXml': '<p><o nm="" p="10,80.5 90,80.5"/><z p="10,10 40,10 40,40 10,40"/></p>',
    });
    expect((await game.screenshot())(20, 20), clear);
    map.debugMode = true;
    final at = await game.screenshot();
    expect(at(20, 20).b, greaterThan(at(20, 20).r));
    expect(at(50, 80).r, greaterThan(at(50, 80).b));
  });
}
