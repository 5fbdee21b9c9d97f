import 'dart:typed_data';
import 'dart:ui';

import 'package:flame/extensions.dart';

import '../core/blend.dart';
import '../core/geometry.dart';
import '../core/pixels.dart';
import '../core/textures.dart';

final _identity = Float64List.fromList(Matrix4.identity().storage);

/// A texture as Flutter keeps it.
class ImageTexture implements Texture {
  ImageTexture(this.image, {required this.isOpaque})
    : size = Vec(image.width.toDouble(), image.height.toDouble());

  final Image image;

  /// Whether it is known to have only opaque pixels.
  final bool isOpaque;
  final _shaders = <(TileMode, FilterQuality), ImageShader>{};

  @override
  final Vec size;

  ImageShader shader(TileMode beyondEdges, FilterQuality filter) => _shaders[(beyondEdges, filter)] ??=
      ImageShader(image, beyondEdges, beyondEdges, _identity, filterQuality: filter);

  @override
  void dispose() {
    // The shaders are left to the garbage collector: on the web, disposing one disposes its image too.
    _shaders.clear();
    image.dispose();
  }
}

class FlutterGraphics implements Graphics {
  const FlutterGraphics();

  @override
  Future<Texture> decodeTexture(Uint8List png) async {
    // A copy, since some browsers are handed the whole buffer behind a view.
    final codec = await instantiateImageCodec(Uint8List.fromList(png));
    try {
      return ImageTexture((await codec.getNextFrame()).image, isOpaque: false);
    } finally {
      codec.dispose();
    }
  }

  @override
  Future<Texture> upload(Pixels pixels) async {
    final Pixels(:values, :width, :height) = pixels;
    var isOpaque = true;
    for (var at = 0; at < values.length; at++) {
      if (values[at] >= opaque) continue;
      isOpaque = false;
      // Flutter takes raw pixels as premultiplied.
      if (values[at] != 0) values[at] = premultiplied(values[at]);
    }
    final image = await ImageExtension.fromPixels(Uint8List.sublistView(values), width, height);
    return ImageTexture(image, isOpaque: isOpaque);
  }
}
