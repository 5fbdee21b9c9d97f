import 'dart:typed_data';
import 'dart:ui';

import 'package:flame/extensions.dart';

import '../core/geometry.dart';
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

class ImageTextureFactory implements TextureFactory {
  const ImageTextureFactory();

  @override
  Future<Texture> decode(Uint8List png) async {
    // A copy, since some browsers are handed the whole buffer behind a view.
    final codec = await instantiateImageCodec(Uint8List.fromList(png));
    try {
      return ImageTexture((await codec.getNextFrame()).image);
    } finally {
      codec.dispose();
    }
  }

  @override
  Future<Texture> compose(Vec size, List<Copy> copies) async {
    final recorder = PictureRecorder();
    final canvas = Canvas(recorder);
    final paint = Paint()
      ..isAntiAlias = false
      ..blendMode = BlendMode.src;
    for (final (:texture, :from, :to) in copies) {
      final target = Rect.fromLTWH(to.x, to.y, from.width, from.height);
      canvas.drawImageRect((texture as ImageTexture).image, from.toRect(), target, paint);
    }
    final picture = recorder.endRecording();
    try {
      return ImageTexture(await picture.toImage(size.x.toInt(), size.y.toInt()));
    } finally {
      picture.dispose();
    }
  }
}
