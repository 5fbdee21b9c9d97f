// Plays a script on packs with the Dart package, and prints each answer as a line of JSON, as print_loader.cpp
// does. It is run on the Dart VM, as JavaScript and as WebAssembly.
import 'dart:convert';
import 'dart:math';
import 'dart:typed_data';

import 'package:flame_cellbake/src/core/awake_map.dart';
import 'package:flame_cellbake/src/core/draw_list.dart';
import 'package:flame_cellbake/src/core/errors.dart';
import 'package:flame_cellbake/src/core/geometry.dart';
import 'package:flame_cellbake/src/core/manifest.dart';
import 'package:flame_cellbake/src/core/objects.dart';
import 'package:flame_cellbake/src/core/pack.dart';
import 'package:flame_cellbake/src/core/paths.dart';
import 'package:flame_cellbake/src/core/properties.dart';
import 'package:flame_cellbake/src/core/queries.dart';
import 'package:flame_cellbake/src/core/saved_tiles.dart';
import 'package:flame_cellbake/src/core/sight.dart';
import 'package:flame_cellbake/src/core/slide.dart';
import 'package:flame_cellbake/src/core/streamer.dart';
import 'package:flame_cellbake/src/core/tile_grid.dart';
import 'package:flame_cellbake/src/core/tiles.dart';
import 'package:flame_cellbake/src/core/walk_grid.dart';
import 'package:flame_cellbake/src/core/zip.dart';

import 'host_native.dart' if (dart.library.js_interop) 'host_node.dart';
import 'memory_graphics.dart';
import 'reduced_check.dart';

Object? describe(Object? thing) => switch (thing) {
  Point(:final x, :final y) => [x, y],
  Box() => [thing.left, thing.top, thing.width, thing.height],
  Property() => {
    'name': thing.name,
    'type': thing.type,
    'customType': thing.customType,
    'value': valueOf(thing.value),
  },
  MapWall() => {
    ...labelOf(thing),
    'closed': thing.isClosed,
    'points': thing.points,
    'before': thing.before,
    'after': thing.after,
  },
  MapEntity() => {
    ...labelOf(thing),
    'name': thing.name,
    'shape': thing.shape,
    'box': thing.box,
    'degrees': thing.rotation * 180 / pi,
    'points': thing.points,
    'hidden': thing.isHidden,
    'tile': thing.tile,
    'text': thing.text,
    'style': thing.textStyle,
    'textTier': thing.text == null ? -1 : thing.drawKey.tier?.index ?? -1,
    'textOpacity': thing.textOpacity,
    'walls': thing.walls,
  },
  MapZone() => {...labelOf(thing), 'name': thing.name, 'tile': thing.tile},
  Place() => [thing.column, thing.row],
  TileId() => [thing.tileset, thing.id, thing.flips],
  Slide() => {'moved': thing.moved, 'touched': thing.contacts.isNotEmpty},
  WallHit() => [thing.point, thing.normal, thing.distance],
  _ => (thing as Iterable<Object?>).toList(),
};

Object? valueOf(Object? value) => value is double && value.isInfinite ? '$value' : value;

Map<String, Object?> labelOf(MapObject object) => {
  'id': object.id,
  'class': object.className,
  'layer': object.layer,
  'properties': object.properties,
};

/// A checksum of all that is drawn on each pixel of the view, in which order and how. How that is cut into quads
/// is a loader's own affair.
int checksumOf(List<Drawing> drawings, Box view) {
  final (left, top, width, height) = (
    view.left.ceil() + 1,
    view.top.ceil() + 1,
    view.width.floor() - 3,
    view.height.floor() - 3,
  );
  final sums = Uint32List(width * height);
  for (final Drawing(:style, :key, :entity, :pictures, :animations) in drawings) {
    final foot = key != DrawKey.none && key.isAmongActors && key.footY.isFinite ? key.footY : 0;
    for (final quad in pictures.followedBy(animations)) {
      final how = [style.fade * 1000, foot * 1000, entity?.id ?? 0, quad.to.x % 1 * 256, quad.to.y % 1 * 256];
      final mark = crc32(utf8.encode('${style.blend} ${how.map((number) => number.round()).join(' ')}'));
      final (pixels, dx, dy) = (pixelsOf(quad), quad.to.x.floor() - left, quad.to.y.floor() - top);
      for (var y = max(0, -dy); y < min(pixels.height, height - dy); y++) {
        for (var x = max(0, -dx); x < min(pixels.width, width - dx); x++) {
          final (pixel, at) = (pixels.values[y * pixels.width + x], (y + dy) * width + x + dx);
          if (pixel >>> 24 != 0) sums[at] = sums[at] * 31 + pixel + mark;
        }
      }
    }
  }
  return sums.every((sum) => sum == 0) ? 0 : crc32(Uint8List.sublistView(sums));
}

/// The two loaders cut the shapes of live tiles differently at the map's edge, so probes compare those.
Object describeView(AwakeMap map, Box view, int time) {
  final list = DrawList(map, view, time);
  final ofLiveTiles = {
    for (final cell in map.cells.values) ...[...?cell.liveShapes?.walls, ...?cell.liveShapes?.zones],
  };
  return {
    'walls': map.objects.walls.where((wall) => wall.entity == null && !ofLiveTiles.contains(wall)),
    'zones': [
      for (final zone in map.objects.zones)
        if (!ofLiveTiles.contains(zone)) {'label': zone, 'rings': zone.rings},
    ],
    'entities': map.objects.entities.values,
    'down': checksumOf(list.down, view),
    'sprites': checksumOf(list.sprites, view),
    'high': checksumOf(list.high, view),
  };
}

Object describeMap(Manifest manifest) => {
  'bounds': manifest.mapBounds,
  'class': manifest.className,
  'properties': manifest.properties,
  'maps': manifest.worldParts.map((part) => [part.name, part.box, part.className, part.properties]),
  'tilesets': [
    for (final tileset in manifest.tilesets)
      [
        tileset.name,
        tileset.className,
        tileset.properties,
        for (var time = 0; time < 2000; time += 77)
          if (tileset.frameAt(2, time) case final frame?)
            [frame.id, frame.className, frame.colliders.map((it) => it.points)],
      ],
  ],
  'index': manifest.entities.map((entry) => [entry.id, entry.name, entry.className, entry.box]),
  'layers': [
    for (final MapLayer(:name, :className, :visible, :parent, :properties) in manifest.layers)
      [name, className, visible, manifest.layers.indexWhere((layer) => layer == parent), properties],
  ],
};

Object describeProbe(AwakeMap map, Vec from, Vec to) {
  final (objects, box) = (map.objects, Box.fromPoints(from, to));
  final body = Box.fromPoints(from, from).grown(const Vec(4, 4));
  Slide slide({bool isRound = false, WallFilter? blocks}) =>
      slideAlong(objects.walls, body, to - from, pixelsPerUnit: 1, isRound: isRound, blocks: blocks);
  return {
    'wallsInBox': objects.wallsTouching(box).map((wall) => {'class': wall.className, 'corners': wall.points}),
    'zonesAtPoint': objects.zonesAt(from),
    'zonesInBox': objects.zonesTouching(box),
    'hit': objects.castRay(from, to),
    // From within a wall, two ways out may be equally good.
    'slides': [
      if (objects.wallsTouching(body).isEmpty) ...[
        slide(),
        slide(isRound: true),
        slide(blocks: (contact) => contact.isFront),
      ],
    ],
  };
}

Object describeWalk(WalkGrid walkGrid, Vec from, Vec to) {
  final (start, goal) = (walkGrid.grid.placeAt(from), walkGrid.grid.placeAt(to));
  return {
    'place': [start, walkGrid.grid.centerOf(start), walkGrid.grid.neighborsOf(start, diagonal: false)],
    'inWall': walkGrid.isInsideWall(from),
    'blocked': walkGrid.isBlocked(start),
    'steps': walkGrid.grid
        .neighborsOf(start, diagonal: true)
        .where((place) => walkGrid.canStep(start, place)),
    'path': findPathOn(walkGrid, start, goal),
    'dearPath': findPathOn(walkGrid, start, goal, diagonal: true, cost: (_, to) => 1.0 + to.column.abs() % 3),
  };
}

Future<Object?> play(Streamer streamer, List<Object?> step) async {
  Vec point(int at) => Vec((step[at] as num).toDouble(), (step[at + 1] as num).toDouble());
  final whole = streamer.map.whole;
  switch (step) {
    case ['view', ..., final int time]:
      final view = Box(point(1).x, point(1).y, point(3).x, point(3).y);
      await settle(streamer, [view]);
      return describeView(streamer.map, view, time);
    case ['reduced', ..., final int reduction]:
      return describeReduced(
        streamer,
        Sight(Box.fromPoints(point(1), point(1) + point(3)), scale: 0.99 / reduction),
      );
    case ['switch', final String name, final bool on]:
      streamer.map.switchLayer(name, on: on);
      return streamer.map.isLayerOn(name);
    case ['entities']:
      return streamer.readEntities((_) => true);
    case ['walk', ...]:
      return describeWalk(whole.walkGrid, point(1), point(3));
    case ['tile', final String layer, final int column, final int row]:
      final tile = whole.tileAt(layer, Place(column, row));
      return tile == null ? null : {'tile': tile, 'class': tile.className, 'properties': tile.properties};
    case ['set', final String layer, final int column, final int row, final List<Object?>? tile]:
      try {
        whole.setTile(
          layer,
          Place(column, row),
          tile == null ? null : TileId(tile[0]! as String, tile[1]! as int, flips: tile[2]! as int),
        );
        return true;
      } on ArgumentError {
        return false;
      }
    case ['save']:
      return writeChanges(whole.changes);
    case ['restore', final List<Object?> bytes]:
      whole.changes = readChanges(Uint8List.fromList(bytes.cast()));
      return true;
    case ['probe', ...]:
      return describeProbe(streamer.map, point(1), point(3));
    default:
      return describeMap(streamer.map.manifest);
  }
}

Future<void> printAnswers(String script, List<String> packs) async {
  for (final path in packs) {
    try {
      final faults = <Object>[];
      final streamer = Streamer(
        await Pack.open(path, readFile(path)),
        MemoryGraphics().upload,
        onFault: (fault, _) => faults.add(fault),
      );
      for (final step in jsonDecode(utf8.decode(readFile(script))) as List<Object?>) {
        final answer = await play(streamer, step as List<Object?>);
        if (faults.isNotEmpty) throw faults.first;
        print(jsonEncode(answer, toEncodable: describe));
      }
    } on CellbakeException catch (fault) {
      print(jsonEncode({'error': '$fault'}));
    }
  }
}
