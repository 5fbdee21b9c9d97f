import 'dart:math';
import 'dart:typed_data';

import 'geometry.dart';
import 'tiles.dart';

/// A graphics card may take either of two texels for a point this near to their border.
const _doubt = 1 / 256;

/// A quad's extent along one axis: where it is read in its texture, and where it is drawn.
/// It is changed in place, since a frame has hundreds of quads, and their garbage would hold up later ones.
extension type Span._(Float64List _numbers) {
  Span([double from = 0, double to = 0, double length = 0])
    : this._(Float64List.fromList([from, to, length]));

  double get from => _numbers[0];
  double get to => _numbers[1];
  double get length => _numbers[2];

  @pragma('dart2js:prefer-inline')
  void set(double from, double to, double length) => _numbers
    ..[0] = from
    ..[1] = to
    ..[2] = length;
}

/// Where the map's pixels fall among the screen's along one axis, on a canvas that is not turned.
///
/// A seam shows where two things disagree about who owns a screen pixel: two quads, or an animated tile and
/// the picture that ends under its edge. So the centre of each screen pixel decides, for all alike.
class _ScreenAxis {
  _ScreenAxis(this._origin, this._zoom, double shift, List<double> edges, {required bool isSmooth}) {
    final start = _origin + shift * _zoom;
    if (_zoom % 1 == 0) {
      // Unfiltered sampling rounds to whole pixels anyway.
      _nudge = isSmooth ? 0 : (start + 0.5).floorToDouble() - start;
      return;
    }
    // At a zoom such as 1.5 this alone keeps every centre clear of every border.
    final first = 1 / 8 - start % (1 / 4);
    var best = -1.0;
    for (var tries = 0; tries < 32 && best < _doubt * max(_zoom.abs(), 2); tries++) {
      final nudge = first + (tries.isEven ? tries : -1 - tries) / 257;
      final clearance = edges.fold(
        0.5,
        (least, at) => min(least, ((_origin + nudge + at * _zoom) % 1 - 0.5).abs()),
      );
      if (clearance <= best) continue;
      best = clearance;
      _nudge = nudge;
    }
  }

  final double _origin, _zoom;

  /// Moves the map by a fraction of a screen pixel, so that no centre lies on an edge.
  var _nudge = 0.0;

  /// Grows or shrinks a span to the whole screen pixels whose centres it holds. Each still shows the same
  /// texel, and a card that takes several samples in a pixel finds none that is covered in part.
  void snap(Span span) {
    final start = _origin + _nudge + span.to * _zoom, end = start + span.length * _zoom;
    final (first, last) = ((start - 0.5).ceilToDouble(), (end - 0.5).ceilToDouble());
    final (before, after) = ((first - start) / _zoom, (end - last) / _zoom);
    // Next to the span lies another frame of the atlas.
    final half = 0.5 / _zoom.abs();
    final inwards = max(0.0, _doubt - before - half) - max(0.0, _doubt - after - half);
    span.set(span.from + before + inwards, (first - _origin) / _zoom, (last - first) / _zoom);
  }
}

/// Where tiles of [size] meet between [from] and [to], if two meet at [origin].
List<double> _tileEdges(double origin, double size, double from, double to) {
  final first = from + (origin - from) % size;
  // So many edges leave no room between them, and a line among tiles that small is not seen.
  if (!(to - first < 400 * size)) return const [];
  return [for (var at = first; at <= to; at += size) at];
}

/// The two axes of an upright canvas.
class ScreenGrid {
  /// The canvas's 0 lies at [origin] on the screen, and each of its units is [zoom] long. What is drawn has the
  /// [shift] of parallax, and its tiles lie as [tile] does.
  ScreenGrid({
    required Vec origin,
    required Vec zoom,
    required Vec shift,
    required Box tile,
    Box? view,
    bool isSmooth = false,
  }) : _x = _ScreenAxis(
         origin.x,
         zoom.x,
         shift.x,
         view == null ? const [] : _tileEdges(tile.left, tile.width, view.left, view.right),
         isSmooth: isSmooth,
       ),
       _y = _ScreenAxis(
         origin.y,
         zoom.y,
         shift.y,
         view == null ? const [] : _tileEdges(tile.top, tile.height, view.top, view.bottom),
         isSmooth: isSmooth,
       );

  final _ScreenAxis _x, _y;

  /// Moves the two spans of a quad that is not flipped to whole screen pixels.
  void snapSpans(Span x, Span y) {
    _x.snap(x);
    _y.snap(y);
  }

  /// The rectangle [from] of a texture at [to], as a source and a target on whole screen pixels.
  (Box, Box) snap(Box from, Vec to, [Flips flips = const Flips(0)]) {
    if (flips.bits != 0) {
      final size = flips.sizeOf(Vec(from.width, from.height));
      final (flipped, target) = snap(Box.fromPoints(const Vec(0, 0), size), to);
      return (flips.inverse.partOf(flipped, size).shifted(from.topLeft), target);
    }
    final (x, y) = (Span(from.left, to.x, from.width), Span(from.top, to.y, from.height));
    snapSpans(x, y);
    return (Box(x.from, y.from, x.length, y.length), Box(x.to, y.to, x.length, y.length));
  }
}
