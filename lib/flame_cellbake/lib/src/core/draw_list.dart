import 'animation.dart';
import 'awake_map.dart';
import 'cells.dart';
import 'geometry.dart';
import 'manifest.dart';
import 'textures.dart';

/// The rectangle [from] of a texture, drawn at its own size. All is in pixels.
class Quad {
  Quad(this.texture, this.from, Vec corner) : to = Box(corner.x, corner.y, from.width, from.height);

  Quad._repeated(this.texture, this.to) : from = Box(0, 0, texture.size.x, texture.size.y);

  final Texture texture;

  /// Without the bleed, which lies round it for a filter to sample.
  final Box from;

  /// With parallax applied. A repeating image fills it with copies.
  final Box to;
}

/// What shows of one plane. Cells do not overlap, so all [pictures] may be drawn before all [animations].
/// The [shift] of parallax is already in their places.
typedef PlaneQuads = ({Plane plane, Vec shift, List<Quad> pictures, List<Quad> animations});

/// The planes on one side of the actors that are switched on, in draw order. [time] is in milliseconds.
Iterable<PlaneQuads> planesIn(AwakeMap map, Box view, int time, {required bool high}) sync* {
  final manifest = map.manifest;
  for (final (index, plane) in manifest.planes.indexed) {
    if (plane.isHigh != high || !map.shows(plane.switchLayer)) continue;
    final shift = plane.shiftIn(view);
    final (pictures, animations) = (<Quad>[], <Quad>[]);
    for (final cell in manifest.cellsRound(index, view, 0).keys.map((key) => map.cells[key]).nonNulls) {
      if (cell.picture case final picture?) {
        final quad = switch (plane.repeating) {
          final image? => Quad._repeated(picture, _copiesOf(image, view.shifted(shift * -1)).shifted(shift)),
          null => _partInCell(picture, cell.pictureCorner, manifest.boxOf(cell.key), shift),
        };
        if (quad != null && quad.to.overlaps(view)) pictures.add(quad);
      }
      addAnimations(animations, cell.animations, time, view: view, shift: shift);
    }
    yield (plane: plane, shift: shift, pictures: pictures, animations: animations);
  }
}

/// Adds a quad for each place of [animations]; with a [view], only for those that show in it.
void addAnimations(
  List<Quad> quads,
  List<TileAnimation> animations,
  int time, {
  Box? view,
  Vec shift = const Vec(0, 0),
}) {
  for (final animation in animations) {
    final frame = animation.frameAt(time);
    for (final place in animation.places) {
      final quad = Quad(animation.atlas, frame, place + shift);
      if (view == null || quad.to.overlaps(view)) quads.add(quad);
    }
  }
}

Quad? _partInCell(Texture picture, Vec corner, Box cell, Vec shift) {
  final whole = Box.fromPoints(corner, corner + picture.size);
  if (!whole.overlaps(cell)) return null;
  final part = whole.intersection(cell)!;
  return Quad(picture, part.shifted(corner * -1), part.topLeft + shift);
}

/// The whole copies of an image that cover [area], along the axes on which it repeats.
Box _copiesOf(RepeatingImage image, Box area) {
  (double, double) span(double offset, double size, double from, double to) {
    final first = offset + ((from - offset) / size).floorToDouble() * size;
    return (first, ((to - first) / size).ceilToDouble() * size);
  }

  final RepeatingImage(:offset, :size) = image;
  final (left, width) = image.alongX ? span(offset.x, size.x, area.left, area.right) : (offset.x, size.x);
  final (top, height) = image.alongY ? span(offset.y, size.y, area.top, area.bottom) : (offset.y, size.y);
  return Box(left, top, width, height);
}
