// Holds patches to the plain average of what is drawn at full size, which in turn is held to the C++ loader.
import 'dart:math';

import 'package:flame_cellbake/src/core/blend.dart';
import 'package:flame_cellbake/src/core/draw_list.dart';
import 'package:flame_cellbake/src/core/geometry.dart';
import 'package:flame_cellbake/src/core/pixels.dart';
import 'package:flame_cellbake/src/core/sheets.dart';
import 'package:flame_cellbake/src/core/sight.dart';
import 'package:flame_cellbake/src/core/streamer.dart';

import 'memory_graphics.dart';

/// Draws over each other what lies in [area] of the drawings' own space, with one pixel for each [reduction].
Pixels flatten(Iterable<Drawing> drawings, Box area, int reduction) {
  final flat = Pixels(area.width ~/ reduction, area.height ~/ reduction);
  for (final Drawing(:shift, :opacity, :pictures, :animations) in drawings) {
    for (final quad in pictures.followedBy(animations)) {
      if (quad.reduction != reduction) throw StateError('a stand-in is drawn');
      final (pixels, corner) = (pixelsOf(quad), (quad.to - shift - area.topLeft) * (1 / reduction));
      final (dx, dy) = (corner.x.round(), corner.y.round());
      for (var y = max(0, -dy); y < min(pixels.height, flat.height - dy); y++) {
        for (var x = max(0, -dx); x < min(pixels.width, flat.width - dx); x++) {
          final at = (y + dy) * flat.width + x + dx;
          flat.values[at] = over(faded(pixels.values[y * pixels.width + x], opacity), flat.values[at]);
        }
      }
    }
  }
  return flat;
}

/// Of any premultiplied channel of [reduced] from the average of its pixels in [full].
int _largestError(Pixels reduced, Pixels full) {
  final reduction = full.width ~/ reduced.width, sums = List.filled(4 * reduced.values.length, 0);
  for (final pixels in [reduced, full]) {
    pixels.premultiply();
  }
  for (var at = 0; at < full.values.length; at++) {
    final first = 4 * (at ~/ full.width ~/ reduction * reduced.width + at % full.width ~/ reduction);
    for (var channel = 0; channel < 4 && full.values[at] != 0; channel++) {
      sums[first + channel] += full.values[at] >>> 8 * channel & 255;
    }
  }
  var largest = 0;
  for (var at = 0; at < sums.length; at++) {
    final error = sums[at] / reduction / reduction - (reduced.values[at ~/ 4] >>> 8 * (at % 4) & 255);
    largest = max(largest, error.abs().round());
  }
  return largest;
}

/// For each sheet that shows: its largest error. And all sheets over each other, as RGBA.
Future<Object> describeReduced(Streamer streamer, Sight sight) async {
  final Sight(:view, :reduction) = sight;
  await settle(streamer, [view], reduced: [sight]);
  final (full, reduced) = (DrawList(streamer.map, view, 0), streamer.patches.drawListFor(sight));
  final pictures = [...(reduced.down + reduced.high).where((drawing) => drawing.isReduced)];
  final (sheets, errors) = (Sheets(streamer.map.manifest), <int>[]);
  for (final (index, sheet) in sheets.all.indexed) {
    // Such an image is only sampled.
    if (sheet.repeating != null && reduction > 4) continue;
    final corner = (view.topLeft - pictures[index].shift) * (1 / reduction);
    final area = Box(
      corner.x.ceilToDouble(),
      corner.y.ceilToDouble(),
      view.width / reduction - 1,
      view.height / reduction - 1,
    ).scaled(reduction.toDouble());
    final drawings = (full.down + full.sprites + full.high).where((drawing) => sheets.of(drawing) == sheet);
    final (ours, plain) = (flatten([pictures[index]], area, reduction), flatten(drawings, area, 1));
    if ([ours, plain].any((it) => it.values.any((pixel) => pixel != 0))) {
      errors.add(_largestError(ours, plain));
    }
  }
  return {'errors': errors, 'pixels': flatten(pictures, view, reduction).values};
}
