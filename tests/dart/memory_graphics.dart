import 'package:flame_cellbake/src/core/draw_list.dart';
import 'package:flame_cellbake/src/core/geometry.dart';
import 'package:flame_cellbake/src/core/pixels.dart';
import 'package:flame_cellbake/src/core/sight.dart';
import 'package:flame_cellbake/src/core/streamer.dart';
import 'package:flame_cellbake/src/core/textures.dart';

/// An engine without a screen, which counts its images and fails on a freed one.
class MemoryGraphics {
  final alive = <MemoryImage>{};
  var made = 0;

  Future<EngineImage> upload(Pixels pixels) async {
    await nextTurn();
    final image = MemoryImage(this, Pixels(pixels.width, pixels.height)..values.setAll(0, pixels.values));
    alive.add(image);
    made++;
    return image;
  }
}

class MemoryImage implements EngineImage {
  MemoryImage(this._graphics, this._pixels);

  final MemoryGraphics _graphics;
  final Pixels _pixels;

  Pixels get pixels => _graphics.alive.contains(this) ? _pixels : throw StateError('a freed image is used');

  @override
  void dispose() {
    if (!_graphics.alive.remove(this)) throw StateError('an image is freed twice');
  }
}

/// What a quad shows, put together from the parts of its texture.
Pixels pixelsOf(Quad quad) {
  final size = quad.flips.sizeOf(Vec(quad.from.width, quad.from.height));
  final shown = Pixels(size.x.toInt(), size.y.toInt());
  quad.forEachPart((part, from, to) {
    final (source, at) = ((part.image as MemoryImage).pixels, (to - quad.to) * (1 / quad.reduction));
    for (var y = 0.0; y < from.height; y++) {
      final first = ((from.top + y) * source.width + from.left).toInt();
      if (quad.flips.bits == 0) {
        final start = ((at.y + y) * shown.width + at.x).round();
        shown.values.setRange(start, start + from.width.toInt(), source.values, first);
        continue;
      }
      for (var x = 0; x < from.width; x++) {
        final Box(:left, :top) = quad.flips.partOf(Box(x.toDouble(), y, 1, 1), Vec(from.width, from.height));
        shown.values[((at.y + top) * shown.width + at.x + left).round()] = source.values[first + x];
      }
    }
  });
  return shown;
}

Future<void> nextTurn() => Future.delayed(Duration.zero);

/// Plays frames with these views until all round them is awake.
Future<void> settle(Streamer streamer, List<Box> views, {List<Sight> reduced = const []}) async {
  do {
    playFrame(streamer, views, reduced: reduced);
    await nextTurn();
  } while (!streamer.isIdle);
  playFrame(streamer, views, reduced: reduced);
}

void playFrame(Streamer streamer, List<Box> views, {List<Sight> reduced = const []}) => streamer
  ..update(views, reduced: reduced)
  ..pack.pacer.startFrame();
