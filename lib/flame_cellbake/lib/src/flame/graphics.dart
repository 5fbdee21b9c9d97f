import 'dart:typed_data';
import 'dart:ui';

import 'package:flame/extensions.dart';

import '../core/geometry.dart';
import '../core/pixels.dart';
import '../core/textures.dart';

final _identity = Float64List.fromList(Matrix4.identity().storage);

/// A texture as Flutter keeps it.
class ImageTexture implements Texture {
  ImageTexture(this.image) : size = Vec(image.width.toDouble(), image.height.toDouble());

  final Image image;
  final _shaders = <(TileMode, FilterQuality), ImageShader>{};

  @override
  final Vec size;

  ImageShader shader(TileMode beyondEdges, FilterQuality filter) => _shaders[(beyondEdges, filter)] ??=
      ImageShader(image, beyondEdges, beyondEdges, _identity, filterQuality: filter);

  @override
  void dispose() {
    for (final shader in _shaders.values) {
      shader.dispose();
    }
    image.dispose();
  }
}

class FlutterGraphics implements Graphics {
  const FlutterGraphics();

  @override
  Future<Texture> decodeTexture(Uint8List png) async => ImageTexture(await _decode(png));

  @override
  Future<Pixels> decodePixels(Uint8List png) async {
    final image = await _decode(png);
    try {
      // Straight alpha is the one format in which all of Flutter's web decoders agree.
      final data = (await image.toByteData(format: ImageByteFormat.rawStraightRgba))!;
      _premultiply(Uint8List.sublistView(data));
      return Pixels(image.width, image.height, Uint32List.sublistView(data));
    } finally {
      image.dispose();
    }
  }

  @override
  Future<Texture> upload(Pixels pixels) async => ImageTexture(
    await ImageExtension.fromPixels(Uint8List.sublistView(pixels.values), pixels.width, pixels.height),
  );
}

Future<Image> _decode(Uint8List png) async {
  // A copy, since some browsers are handed the whole buffer behind a view.
  final codec = await instantiateImageCodec(Uint8List.fromList(png));
  try {
    return (await codec.getNextFrame()).image;
  } finally {
    codec.dispose();
  }
}

void _premultiply(Uint8List rgba) {
  for (var at = 0; at < rgba.length; at += 4) {
    final alpha = rgba[at + 3];
    if (alpha == 255) continue;
    for (var channel = at; channel < at + 3; channel++) {
      rgba[channel] = (rgba[channel] * alpha + 127) ~/ 255;
    }
  }
}
