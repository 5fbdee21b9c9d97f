import 'dart:typed_data';
import 'dart:ui';

import 'package:flame/extensions.dart' hide Quad;
import 'package:flame/game.dart' show FlameGame, Game;

import '../core/draw_list.dart';
import '../core/geometry.dart';
import '../core/manifest.dart';
import '../core/pixels.dart';
import '../core/screen_grid.dart';
import '../core/textures.dart';
import '../core/tiles.dart';
import 'text.dart';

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

class _FlutterImage implements EngineImage {
  _FlutterImage(this.image, {required this.isOpaque});

  final Image image;
  final bool isOpaque;

  @override
  void dispose() => image.dispose();
}

Future<EngineImage> uploadToFlutter(Pixels pixels) async {
  final isOpaque = pixels.premultiply();
  final image = await ImageExtension.fromPixels(
    Uint8List.sublistView(pixels.values),
    pixels.width,
    pixels.height,
  );
  return _FlutterImage(image, isOpaque: isOpaque);
}

/// From the canvas that Flutter hands to [game] to the screen's own pixels.
Matrix4 screenTransformOf(Game? game) {
  final density = PlatformDispatcher.instance.implicitView?.devicePixelRatio ?? 1;
  final transform = Matrix4.diagonal3Values(density, density, 1);
  // A game that is still loading is not yet attached, but will be.
  if (game is FlameGame && !game.isLoaded) return transform;
  if (game == null || !game.isAttached) return Matrix4.identity();
  // A repaint boundary paints on a canvas of its own, which knows nothing of the widgets round it.
  if (game.renderBox.isRepaintBoundary) {
    transform.multiply(Matrix4.fromList(game.renderBox.getTransformTo(null).storage));
  }
  return transform;
}

/// Draws a map with no seam at any zoom.
///
/// It calls only `drawImageRect`, as Flame's sprites do. On phones `drawVertices` loses colour filters and
/// the precision of texture coordinates, and on the web `drawAtlas` always smooths.
class Painter {
  /// The canvas is in the game's units, and its origin is the map's pixel [origin].
  /// With a [view], the edges of the tiles in it are kept clear of the centres of screen pixels.
  Painter(
    this._canvas,
    this._toScreen,
    this._manifest,
    this._filter, {
    Box? view,
    Vec origin = const Vec(0, 0),
  }) : _view = view,
       _origin = origin,
       _base = view == null ? origin : Vec(view.left.floorToDouble(), view.top.floorToDouble());

  final Canvas _canvas;
  final Matrix4 _toScreen;
  final Manifest _manifest;
  final FilterQuality _filter;
  final Box? _view;
  final Vec _origin;

  /// Quads are placed from here, since a canvas keeps only seven digits of a position.
  final Vec _base;
  var _holdsCanvas = false;
  late final _transform = _toScreen.multiplied(Matrix4.fromList(_canvas.getTransform())).storage;

  /// Those of the quad that is being drawn.
  static final _x = Span(), _y = Span();

  /// By the shift of parallax. Null on a canvas that is turned.
  final _grids = <Vec, ScreenGrid?>{};

  /// [tint] is the paint of a component, for its opacity and its filters.
  void draw(Drawing drawing, [Paint? tint]) {
    if (drawing.opacity == 0) return;
    _holdCanvas();
    final Drawing(:style, :shift, :opacity, :entity, :pictures, :animations) = drawing;
    // Antialiasing would let the background through where two quads meet.
    final paint = (tint == null ? Paint() : Paint.from(tint))
      ..isAntiAlias = false
      ..filterQuality = drawing.isReduced ? FilterQuality.low : _filter;
    if (opacity < 1) paint.color = paint.color.withValues(alpha: paint.color.a * opacity);
    if (_blendModes[style.blend] case final mode?) paint.blendMode = mode;
    if (entity != null && entity.text != null) {
      return drawText(_canvas, entity, _manifest.pixelsPerUnit, shift - _base, paint);
    }

    final grid = _grids[shift] ??= _gridFor(shift, isReduced: drawing.isReduced);
    final isPlain = tint == null && opacity == 1 && style.blend == 'normal';
    // An animated tile may fill a hole in the picture. A filter, or a turned canvas, blurs the hole's edge.
    if (isPlain && pictures.isNotEmpty && (grid == null || _filter != FilterQuality.none)) {
      _forEachPart(animations, null, (part, from, to) {
        if ((part.image as _FlutterImage).isOpaque) _drawImage(part.image, from, to.inflate(0.5), paint);
      });
    }
    // Copying is quicker than blending, and an opaque picture leaves nothing to blend.
    final copying = isPlain && pictures.isNotEmpty ? (Paint.from(paint)..blendMode = BlendMode.src) : null;
    final isFaded = style.blend == 'add' && (style.fade < 1 || paint.color.a < 1);
    final darkening = isFaded ? (Paint.from(paint)..blendMode = BlendMode.darken) : null;
    _forEachPart(pictures.followedBy(animations), grid, (part, from, to) {
      if (darkening != null && part.ceiling != null) _drawImage(part.ceiling!, from, to, darkening);
      _drawImage(part.image, from, to, (part.image as _FlutterImage).isOpaque ? copying ?? paint : paint);
    });
  }

  /// Gives the canvas back as it was. Call it before anything else draws, and at the end.
  void releaseCanvas() {
    if (_holdsCanvas) _canvas.restore();
    _holdsCanvas = false;
  }

  void _holdCanvas() {
    if (_holdsCanvas) return;
    _holdsCanvas = true;
    _canvas
      ..save()
      ..scale(1 / _manifest.pixelsPerUnit)
      ..translate(_base.x - _origin.x, _base.y - _origin.y);
  }

  ScreenGrid? _gridFor(Vec shift, {required bool isReduced}) {
    final m = _transform;
    if (m[1] != 0 || m[4] != 0 || m[0] * m[5] == 0) return null;
    return ScreenGrid(
      origin: Vec(m[12], m[13]),
      zoom: Vec(m[0], m[5]),
      shift: shift,
      tile: _manifest.tileBox.shifted(shift - _base),
      view: isReduced ? null : _view?.shifted(_base * -1),
      isSmooth: isReduced || _filter != FilterQuality.none,
    );
  }

  void _forEachPart(
    Iterable<Quad> quads,
    ScreenGrid? grid,
    void Function(TexturePart, Rect from, Rect to) draw,
  ) {
    for (final quad in quads) {
      if (quad.plainPart case final part? when grid != null) {
        final Quad(:from, :to) = quad;
        _x.set(from.left - part.area.left + partMargin, to.x - _base.x, from.width);
        _y.set(from.top - part.area.top + partMargin, to.y - _base.y, from.height);
        grid.snapSpans(_x, _y);
        if (_x.length == 0 || _y.length == 0) continue;
        draw(
          part,
          Rect.fromLTWH(_x.from, _y.from, _x.length, _y.length),
          Rect.fromLTWH(_x.to, _y.to, _x.length, _y.length),
        );
      } else {
        _forEachPartOf(quad, grid, draw);
      }
    }
  }

  void _forEachPartOf(Quad quad, ScreenGrid? grid, void Function(TexturePart, Rect from, Rect to) draw) {
    quad.forEachPart((part, texels, to) {
      final (from, at) = (
        quad.reduction == 1 ? texels : texels.scaled(quad.reduction.toDouble()),
        to - _base,
      );
      final (source, target) =
          grid?.snap(from, at, quad.flips) ??
          (from, Box.fromPoints(at, at + quad.flips.sizeOf(Vec(from.width, from.height))));
      if (target.width == 0 || target.height == 0) return;
      if (quad.flips.bits == 0) return draw(part, _rectOf(source, quad.reduction), target.toRect());
      _saveAndFlip(quad.flips, target.center);
      draw(
        part,
        source.toRect(),
        Rect.fromCenter(center: Offset.zero, width: source.width, height: source.height),
      );
      _canvas.restore();
    });
  }

  static Rect _rectOf(Box box, int reduction) =>
      Rect.fromLTWH(box.left / reduction, box.top / reduction, box.width / reduction, box.height / reduction);

  void _saveAndFlip(Flips flips, Vec center) {
    final (x, y) = (flips.apply(const Vec(1, 0)), flips.apply(const Vec(0, 1)));
    _canvas
      ..save()
      ..transform(
        Float64List.fromList([x.x, x.y, 0, 0, y.x, y.y, 0, 0, 0, 0, 1, 0, center.x, center.y, 0, 1]),
      );
  }

  void _drawImage(EngineImage image, Rect from, Rect to, Paint paint) =>
      _canvas.drawImageRect((image as _FlutterImage).image, from, to, paint);
}
