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
import 'package:flame_cellbake/src/core/properties.dart';
import 'package:flame_cellbake/src/core/queries.dart';
import 'package:flame_cellbake/src/core/streamer.dart';
import 'package:flame_cellbake/src/core/zip.dart';

import 'host_native.dart' if (dart.library.js_interop) 'host_node.dart';
import 'memory_graphics.dart';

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
    'text': thing.text,
    'style': thing.textStyle,
    'textTier': thing.text == null ? -1 : thing.drawKey.tier?.index ?? -1,
    'textOpacity': thing.textOpacity,
    'walls': thing.walls,
  },
  MapZone() => {...labelOf(thing), 'name': thing.name},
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

/// Where the visible pixels of each copy of an image in a quad go, and their checksum.
Iterable<Object> describeQuad(Quad quad, Drawing drawing, Box view) sync* {
  final pixels = pixelsOf(quad);
  final style = drawing.style;
  final size = (style is Plane ? style.repeating?.size : null) ?? Vec(quad.from.width, quad.from.height);
  for (var top = 0; top < pixels.height; top += size.y.toInt()) {
    for (var left = 0; left < pixels.width; left += size.x.toInt()) {
      if (!view.overlapsAt(quad.to.x + left, quad.to.y + top, size)) continue;
      final visible = <int>[];
      var (x0, y0, x1, y1) = (pixels.width, pixels.height, 0, 0);
      for (var y = top; y < top + size.y; y++) {
        for (var x = left; x < left + size.x; x++) {
          final pixel = pixels.values[y * pixels.width + x];
          if (pixel >>> 24 == 0) continue;
          visible.add(pixel);
          (x0, y0, x1, y1) = (min(x0, x), min(y0, y), max(x1, x + 1), max(y1, y + 1));
        }
      }
      final filled = Box(quad.to.x + x0, quad.to.y + y0, (x1 - x0).toDouble(), (y1 - y0).toDouble());
      if (visible.isEmpty || !filled.overlaps(view)) continue;
      yield {
        'to': filled,
        'crc': crc32(Uint8List.sublistView(Uint32List.fromList(visible))),
        'blend': style.blend,
        'fade': style.fade,
        'foot': drawing.key != DrawKey.none && drawing.key.isAmongActors ? drawing.key.footY : 0,
        'entity': drawing.entity?.id ?? 0,
      };
    }
  }
}

/// The C++ loader lists a plane cell after cell, each with its picture first. Cells do not overlap.
Iterable<Object> describeDrawing(Drawing drawing, Manifest manifest, Box view) {
  final cells = <(int, int), List<Quad>>{};
  final isOfCells = drawing.key == DrawKey.none && (drawing.style as Plane?)?.repeating == null;
  for (final quad in [...drawing.pictures, ...drawing.animations]) {
    final Vec(:x, :y) = isOfCells ? quad.to - drawing.shift : const Vec(0, 0);
    (cells[((x / manifest.cellSize.x).floor(), (y / manifest.cellSize.y).floor())] ??= []).add(quad);
  }
  final keys = [...cells.keys]..sort((a, b) => a.$1 != b.$1 ? a.$1 - b.$1 : a.$2 - b.$2);
  final described = [
    ...keys.expand((key) => cells[key]!).expand((quad) => describeQuad(quad, drawing, view)),
  ];
  if (isOfCells || drawing.key != DrawKey.none) return described;
  // It lists the copies of a repeating image row by row.
  Box boxOf(Object quad) => (quad as Map<String, Object>)['to']! as Box;
  return described..sort(
    (a, b) => (boxOf(a).top != boxOf(b).top ? boxOf(a).top - boxOf(b).top : boxOf(a).left - boxOf(b).left)
        .sign
        .toInt(),
  );
}

Object describeView(AwakeMap map, Box view, int time) {
  final list = DrawList(map, view, time);
  return {
    'walls': map.objects.walls.where((wall) => wall.entity == null),
    'zones': map.objects.zones.map((zone) => {'label': zone, 'rings': zone.rings}),
    'entities': map.objects.entities.values,
    for (final (side, drawings) in [('down', list.down), ('sprites', list.sprites), ('high', list.high)])
      side: drawings
          .where((drawing) => drawing.entity?.text == null)
          .expand((drawing) => describeDrawing(drawing, map.manifest, view)),
  };
}

Object describeMap(Manifest manifest) => {
  'bounds': manifest.mapBounds,
  'class': manifest.className,
  'properties': manifest.properties,
  'index': manifest.entities.map((entry) => [entry.id, entry.name, entry.className, entry.box]),
  'layers': [
    for (final MapLayer(:name, :className, :visible, :parent, :properties) in manifest.layers)
      [name, className, visible, manifest.layers.indexWhere((layer) => layer == parent), properties],
  ],
};

Object describeProbe(AwakeObjects objects, Vec from, Vec to) => {
  'wallsInBox': objects.wallsTouching(Box.fromPoints(from, to)).map((wall) => wall.points),
  'zonesAtPoint': objects.zonesAt(from),
  'zonesInBox': objects.zonesTouching(Box.fromPoints(from, to)),
  'hit': objects.castRay(from, to),
};

Future<Object> play(Streamer streamer, List<Object?> step) async {
  Vec point(int at) => Vec((step[at] as num).toDouble(), (step[at + 1] as num).toDouble());
  switch (step) {
    case ['view', ..., final int time]:
      final view = Box(point(1).x, point(1).y, point(3).x, point(3).y);
      await settle(streamer, [view]);
      return describeView(streamer.map, view, time);
    case ['switch', final String name, final bool on]:
      streamer.map.switchLayer(name, on: on);
      return streamer.map.isLayerOn(name);
    case ['entities']:
      return streamer.readEntities((_) => true);
    case ['probe', ...]:
      return describeProbe(streamer.map.objects, point(1), point(3));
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
