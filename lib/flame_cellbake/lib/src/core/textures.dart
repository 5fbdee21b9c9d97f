import 'dart:math';
import 'dart:typed_data';

import 'geometry.dart';
import 'pacer.dart';
import 'pack.dart';
import 'pixels.dart';
import 'png.dart';

/// Every phone takes an image of this side, and uploading one does not hold up a frame.
const largestPart = 512;

/// The pixels round each part. A quad that is grown to whole screen pixels reaches into them.
const partMargin = 2;

/// About how many pixels an engine copies in a microsecond, when it makes an image.
const _uploadSpeed = 200;

/// The memory of parts that have been uploaded. New memory for each would keep the garbage collector busy.
final _spareMemory = <Uint32List>[];
const _mostSpare = 3;

/// An image that the engine can draw.
abstract interface class EngineImage {
  void dispose();
}

/// All that reading a map needs from the engine. It may change the [pixels], but not keep them.
typedef Upload = Future<EngineImage> Function(Pixels pixels);

/// One [area] of a texture, in images that have [partMargin] round it. See [Pixels.ceiling] for the second.
typedef TexturePart = ({Box area, EngineImage image, EngineImage? ceiling});

/// An image of any size, in parts that the engine can take.
class Texture {
  Texture._(this.size);

  /// [paint] draws the whole texture on a part, which clips it, with the texture's top-left at `corner`.
  /// With a [fade], each part gets a ceiling.
  static Future<Texture> make(
    Vec size,
    Future<void> Function(Pixels part, Vec corner) paint, {
    required Upload upload,
    required Pacer pacer,
    double? fade,
  }) async {
    final texture = Texture._(size);
    try {
      for (final area in _areasOf(size)) {
        final padded = area.grown(Vec(partMargin.toDouble(), partMargin.toDouble()));
        final (width, height) = (padded.width.toInt(), padded.height.toInt());
        final pixels = await pacer.step(() => Pixels.within(_memoryFor(width * height), width, height));
        final corner = padded.topLeft * -1;
        await paint(pixels, corner);
        pixels.repeatEdgesOf(Box.fromPoints(corner, corner + size));
        Future<EngineImage> send(Pixels Function() make) =>
            pacer.step(() => upload(make()), aftermath: width * height ~/ _uploadSpeed);
        final ceiling = fade == null ? null : await send(() => pixels.ceiling(fade));
        texture.parts.add((area: area, image: await send(() => pixels), ceiling: ceiling));
        _spareMemory
          ..add(pixels.values.buffer.asUint32List())
          ..sort((a, b) => a.length - b.length);
        if (_spareMemory.length > _mostSpare) _spareMemory.removeAt(0);
      }
      return texture;
    } catch (_) {
      texture.dispose();
      rethrow;
    }
  }

  final Vec size;
  final parts = <TexturePart>[];

  void dispose() {
    for (final part in parts) {
      part.image.dispose();
      part.ceiling?.dispose();
    }
  }

  static Uint32List _memoryFor(int length) {
    final index = _spareMemory.indexWhere((memory) => memory.length >= length);
    return index < 0 ? Uint32List(length) : _spareMemory.removeAt(index);
  }

  static Iterable<Box> _areasOf(Vec size) sync* {
    final side = largestPart.toDouble();
    for (var top = 0.0; top < size.y; top += side) {
      for (var left = 0.0; left < size.x; left += side) {
        yield Box(left, top, min(side, size.x - left), min(side, size.y - top));
      }
    }
  }
}

Future<Png> readPng(Pack pack, String file) async {
  final bytes = await pack.read(file);
  try {
    return await Png.decode(bytes, pack.pacer);
  } on FormatException catch (fault) {
    throw FormatException('$file cannot be decoded: ${fault.message}');
  }
}

/// Draws [source] on [part], a few rows at a time.
Future<void> drawInSteps(Pacer pacer, Pixels part, Png source, Vec to) {
  final top = max(0, -to.y).toInt(), bottom = min(source.size.y, part.height - to.y).toInt();
  return pacer.inSteps(bottom - top, part.width, (first, end) {
    final rows = Box(0, (top + first).toDouble(), source.size.x, (end - first).toDouble());
    part.draw(source, rows, Vec(to.x, to.y + top + first));
  });
}

/// A PNG of the pack, and the fade of its ceiling if it needs one.
typedef TextureKey = (String file, double? fade);

class _Shared {
  _Shared(this.making);

  final Future<Texture> making;
  Texture? texture;
  int users = 0;
}

/// One texture of a PNG for all the cells that use it at a time.
class SharedTextures {
  SharedTextures(this._pack, this._upload);

  final Pack _pack;
  final Upload _upload;
  final _shared = <TextureKey, _Shared>{};

  /// Call [release] when the future has completed, even with an error.
  Future<Texture> acquire(TextureKey key) async {
    final shared = _shared[key] ??= _Shared(_make(key));
    shared.users++;
    return shared.texture = await shared.making;
  }

  void release(TextureKey key) {
    if (--_shared[key]!.users == 0) _shared.remove(key)!.texture?.dispose();
  }

  Future<Texture> _make(TextureKey key) async {
    final png = await readPng(_pack, key.$1);
    return Texture.make(
      png.size,
      (part, corner) => drawInSteps(_pack.pacer, part, png, corner),
      upload: _upload,
      pacer: _pack.pacer,
      fade: key.$2,
    );
  }
}
