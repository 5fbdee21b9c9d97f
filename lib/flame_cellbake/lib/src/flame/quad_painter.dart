import 'dart:math';
import 'dart:typed_data';
import 'dart:ui';

import 'package:flame/extensions.dart' hide Quad;

import '../core/draw_list.dart';
import '../core/geometry.dart';
import '../core/manifest.dart';
import 'image_textures.dart';

const _blendModes = {
  'add': BlendMode.plus,
  'multiply': BlendMode.multiply,
  'screen': BlendMode.screen,
  'overlay': BlendMode.overlay,
  'darken': BlendMode.darken,
  'lighten': BlendMode.lighten,
  'color-dodge': BlendMode.colorDodge,
  'color-burn': BlendMode.colorBurn,
  'hard-light': BlendMode.hardLight,
  'soft-light': BlendMode.softLight,
  'difference': BlendMode.difference,
  'exclusion': BlendMode.exclusion,
};

/// How far outside a quad, in screen pixels, the centre of a pixel may lie that multisampling gives to it.
const _overhang = 0.4;

/// Keeps the opaque pixels, and clears all others.
const _opaqueOnly = ColorFilter.matrix([
  1,
  0,
  0,
  0,
  0,
  0,
  1,
  0,
  0,
  0,
  0,
  0,
  1,
  0,
  0,
  0,
  0,
  0,
  255,
  -254 * 255,
]);

/// Draws quads on a canvas whose unit is the map's pixel, with no seam between them at any zoom.
class QuadPainter {
  QuadPainter(this._canvas, Manifest manifest, this._filter) : _bleed = manifest.bleed {
    final m = _canvas.getTransform();
    final density = PlatformDispatcher.instance.implicitView?.devicePixelRatio ?? 1;
    _screenPixel = 1 / (density * sqrt(min(m[0] * m[0] + m[1] * m[1], m[4] * m[4] + m[5] * m[5])));
    _isOnWholePixels = [m[0], m[1], m[4], m[5], m[12], m[13]].every((value) => value * density % 1 == 0);
  }

  final Canvas _canvas;
  final FilterQuality _filter;
  final double _bleed;

  /// The size of a screen pixel on the canvas.
  late final double _screenPixel;
  late final bool _isOnWholePixels;

  void drawPlane(PlaneQuads quads) {
    final (:plane, :pictures, :animations) = quads;
    Paint paint() => _plainPaint()
      ..blendMode = _blendModes[plane.blend] ?? BlendMode.srcOver
      ..color = Color.fromRGBO(255, 255, 255, plane.opacity);

    // An animated tile may fill a hole in the picture. The two edges are rounded to the screen in different
    // ways, so a slightly larger copy goes underneath. Only its opaque pixels, which cannot show twice.
    final isPlain = plane.blend == 'normal' && plane.opacity == 1;
    if (isPlain && !(_isOnWholePixels && plane.parallax == const Vec(1, 1))) {
      _drawBatches(animations, _plainPaint()..colorFilter = _opaqueOnly, grow: _overhang * _screenPixel);
    }
    for (final quad in pictures) {
      plane.repeating == null ? _drawPicture(quad, paint()) : _drawRepeated(quad, paint());
    }
    _drawBatches(animations, paint());
  }

  void drawSprites(List<Quad> quads, [Paint? paint]) => _drawBatches(quads, paint ?? _plainPaint());

  // Antialiasing would let the background through where two quads meet.
  Paint _plainPaint() => Paint()
    ..isAntiAlias = false
    ..filterQuality = _filter;

  void _drawPicture(Quad quad, Paint paint) => _canvas.drawImageRect(
    (quad.texture as ImageTexture).image,
    quad.from.toRect(),
    quad.to.toRect(),
    paint,
  );

  void _drawRepeated(Quad quad, Paint paint) {
    paint.shader = (quad.texture as ImageTexture).shader(TileMode.repeated, _filter);
    _canvas
      ..save()
      ..translate(quad.to.left, quad.to.top)
      ..drawRect(Rect.fromLTWH(0, 0, quad.to.width, quad.to.height), paint)
      ..restore();
  }

  /// One call for each run of quads from one atlas. `drawAtlas` would not do: on the web it always smooths.
  void _drawBatches(List<Quad> quads, Paint paint, {double grow = 0}) {
    // Without a rim of bleed, sampling must stay clear of the next frame in the atlas.
    final reach = _overhang * _screenPixel + (_filter == FilterQuality.none ? 0 : 0.5);
    final inset = max(0.0, reach - _bleed);
    for (var (start, end) = (0, 0); start < quads.length; start = end) {
      final atlas = quads[start].texture as ImageTexture;
      while (end < quads.length && quads[end].texture == atlas) {
        end++;
      }
      final run = quads.sublist(start, end);
      final vertices = Vertices.raw(
        VertexMode.triangles,
        _triangles(run, (quad) => quad.to, grow),
        textureCoordinates: _triangles(run, (quad) => quad.from, -inset),
      );
      _canvas.drawVertices(vertices, BlendMode.src, paint..shader = atlas.shader(TileMode.clamp, _filter));
      vertices.dispose();
    }
    paint.shader = null;
  }
}

/// The corners of two triangles for a box of each quad, with its edges moved outwards by [grow].
Float32List _triangles(List<Quad> quads, Box Function(Quad) boxOf, double grow) {
  final corners = Float32List(12 * quads.length);
  var at = 0;
  void add(double x, double y) {
    corners[at++] = x;
    corners[at++] = y;
  }

  for (final quad in quads) {
    final box = boxOf(quad);
    final (dx, dy) = (max(grow, -box.width / 2), max(grow, -box.height / 2));
    final (left, top, right, bottom) = (box.left - dx, box.top - dy, box.right + dx, box.bottom + dy);
    add(left, top);
    add(right, top);
    add(left, bottom);
    add(right, top);
    add(right, bottom);
    add(left, bottom);
  }
  return corners;
}
