import 'dart:typed_data';

import 'errors.dart';
import 'geometry.dart';
import 'pack.dart';

/// Pixels, in whatever form the engine keeps them.
abstract interface class Texture {
  Vec get size;
  void dispose();
}

/// The rectangle [from] of a texture, and the top-left corner that it goes [to].
typedef Copy = ({Texture texture, Box from, Vec to});

/// All that reading a map needs from the engine.
abstract interface class TextureFactory {
  Future<Texture> decode(Uint8List png);

  /// A clear texture with [copies] on it. They do not overlap, and may reach over its edges.
  Future<Texture> compose(Vec size, List<Copy> copies);
}

/// Unused pages stay decoded up to this many pixels, since the next cell needs many of the same.
const _sparePixels = 2 << 20;

class _Shared {
  _Shared(this.decoding);

  final Future<Texture> decoding;
  Texture? texture;
  int users = 0;
}

/// Decodes each PNG of a pack once for all who use it at a time.
class TextureCache {
  TextureCache(this._pack, this._factory);

  final Pack _pack;
  final TextureFactory _factory;
  final _shared = <String, _Shared>{};

  /// Those without a user, the least recently used first.
  final _spare = <String, Texture>{};

  /// Call [release] when the future has completed, even with an error.
  Future<Texture> acquire(String file) async {
    final shared = _shared[file] ??= _Shared(_decode(file));
    shared.users++;
    _spare.remove(file);
    return shared.texture = await shared.decoding;
  }

  void release(String file, {bool keepSpare = false}) {
    final shared = _shared[file]!;
    if (--shared.users > 0) return;
    if (shared.texture case final texture? when keepSpare) {
      _spare[file] = texture;
      trimSpare(_sparePixels);
    } else {
      _shared.remove(file)!.texture?.dispose();
    }
  }

  void trimSpare(int pixels) {
    double area(Texture texture) => texture.size.x * texture.size.y;
    var total = _spare.values.fold(0.0, (sum, texture) => sum + area(texture));
    while (total > pixels) {
      final file = _spare.keys.first;
      total -= area(_spare[file]!);
      _shared.remove(file);
      _spare.remove(file)!.dispose();
    }
  }

  Future<Texture> _decode(String file) async {
    final png = await _pack.read(file);
    require(String.fromCharCodes(png.skip(1).take(3)) == 'PNG', '$file is not a PNG');
    try {
      return await _factory.decode(png);
    } on Exception catch (fault) {
      throw FormatException('$file cannot be decoded: $fault');
    }
  }
}
