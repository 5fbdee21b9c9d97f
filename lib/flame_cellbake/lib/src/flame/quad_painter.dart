import 'dart:math';
import 'dart:ui';

import 'package:flame/extensions.dart' hide Quad;

import '../core/draw_list.dart';
import '../core/geometry.dart';
import '../core/manifest.dart';
import 'graphics.dart';
import 'mesh.dart';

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
    final density = PlatformDispatcher.instance.implicitView?.devicePixelRatio ?? 1;
    final m = _canvas.getTransform();
    _alongX = Vec(m[0], m[1]) * density;
    _alongY = Vec(m[4], m[5]) * density;
    _origin = Vec(m[12], m[13]) * density;
  }

  final Canvas _canvas;
  final FilterQuality _filter;
  final double _bleed;

  /// The canvas's axes and origin, in screen pixels.
  late final Vec _alongX, _alongY, _origin;

  void drawPlane(PlaneQuads quads) {
    final (:plane, :shift, :pictures, :animations) = quads;
    Paint paint() => _plainPaint()..blendMode = _blendModes[plane.blend] ?? BlendMode.srcOver;

    _canvas.save();
    _avoidTies(shift);
    // An animated tile may fill a hole in the picture. The two edges are rounded to the screen in different
    // ways, so a slightly larger copy goes underneath. Only its opaque pixels, which cannot show twice.
    if (plane.blend == 'normal' && !_isOnWholePixels(shift)) {
      final grow = _overhang / min(_alongX.magnitude, _alongY.magnitude);
      _drawBatches(animations, _plainPaint()..colorFilter = _opaqueOnly, grow: grow);
    }
    for (final quad in pictures) {
      plane.repeating == null ? _drawPicture(quad, paint()) : _drawRepeated(quad, paint());
    }
    _drawBatches(animations, paint());
    _canvas.restore();
  }

  void drawSprites(List<Quad> quads, [Paint? paint]) {
    _canvas.save();
    _avoidTies(const Vec(0, 0));
    _drawBatches(quads, paint ?? _plainPaint());
    _canvas.restore();
  }

  Vec _onScreen(Vec point) => _origin + _alongX * point.x + _alongY * point.y;

  bool _isOnWholePixels(Vec shift) =>
      [_alongX, _alongY, _onScreen(shift)].every((step) => step.x % 1 == 0 && step.y % 1 == 0);

  /// Where a screen pixel's centre lies just between two of the map's pixels, each quad rounds its own way.
  /// That is so all over the screen when the camera stands on a half, so the map is moved to an odd eighth.
  void _avoidTies(Vec shift) {
    final isUpright = _alongX.y == 0 && _alongY.x == 0 && _alongX.x * _alongY.y != 0;
    if (!isUpright || _isOnWholePixels(shift)) return;
    final Vec(:x, :y) = _onScreen(shift);
    _canvas.translate((1 / 8 - x % (1 / 4)) / _alongX.x, (1 / 8 - y % (1 / 4)) / _alongY.y);
  }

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
    for (var (start, end) = (0, 0); start < quads.length; start = end) {
      final atlas = quads[start].texture as ImageTexture;
      while (end < quads.length && end - start < quadsPerMesh && quads[end].texture == atlas) {
        end++;
      }
      final mesh = meshOf(quads.sublist(start, end), grow: grow, rim: _bleed);
      _canvas.drawVertices(mesh, BlendMode.src, paint..shader = atlas.shader(TileMode.clamp, _filter));
      mesh.dispose();
    }
    paint.shader = null;
  }
}
