import 'dart:math';

/// A position or a size, with y down.
typedef Vec = Point<double>;

/// An upright rectangle.
typedef Box = Rectangle<double>;

double cross(Vec a, Vec b) => a.x * b.y - a.y * b.x;
double dot(Vec a, Vec b) => a.x * b.x + a.y * b.y;

/// [points] must not be empty.
Box boxAround(Iterable<Vec> points) {
  var Vec(x: left, y: top) = points.first;
  var (right, bottom) = (left, top);
  for (final Vec(:x, :y) in points) {
    (left, top, right, bottom) = (min(left, x), min(top, y), max(right, x), max(bottom, y));
  }
  return Box(left, top, right - left, bottom - top);
}

extension BoxGeometry on Box {
  Vec get center => Vec(left + width / 2, top + height / 2);
  Box shifted(Vec by) => Box(left + by.x, top + by.y, width, height);
  Box scaled(double by) => Box(left * by, top * by, width * by, height * by);
  Box grown(Vec by) => Box(left - by.x, top - by.y, width + 2 * by.x, height + 2 * by.y);

  /// Unlike [intersects], false for boxes that only touch.
  bool overlaps(Box other) =>
      left < other.right && top < other.bottom && other.left < right && other.top < bottom;
}
