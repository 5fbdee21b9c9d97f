import 'dart:math';

/// A position or a size, with y down.
typedef Vec = Point<double>;

/// An upright rectangle.
typedef Box = Rectangle<double>;

double cross(Vec a, Vec b) => a.x * b.y - a.y * b.x;
double dot(Vec a, Vec b) => a.x * b.x + a.y * b.y;

Vec nearestOn(Vec from, Vec to, Vec point) {
  final span = to - from;
  return from == to ? from : from + span * (dot(point - from, span) / dot(span, span)).clamp(0, 1);
}

/// What an edge adds to the number of times that its ring runs clockwise round [point].
int windingOf(Vec from, Vec to, Vec point) {
  if ((from.y <= point.y) == (to.y <= point.y)) return 0;
  // Measured from the upper end, so that two rings agree about the edge that they share.
  final (top, bottom, turn) = from.y < to.y ? (from, to, 1) : (to, from, -1);
  return cross(bottom - top, point - top) > 0 ? turn : 0;
}

/// [points] must not be empty.
Box boxAround(Iterable<Vec> points) {
  var Vec(x: left, y: top) = points.first;
  var right = left, bottom = top;
  for (final Vec(:x, :y) in points) {
    left = min(left, x);
    top = min(top, y);
    right = max(right, x);
    bottom = max(bottom, y);
  }
  return Box(left, top, right - left, bottom - top);
}

extension BoxGeometry on Box {
  Vec get center => Vec(left + width / 2, top + height / 2);
  Box shifted(Vec by) => Box(left + by.x, top + by.y, width, height);
  Box scaled(double by) => Box(left * by, top * by, width * by, height * by);
  Box grown(Vec by) => Box(left - by.x, top - by.y, width + 2 * by.x, height + 2 * by.y);

  /// Between their nearest points.
  double distanceTo(Box other) => Vec(
    max(0, max(left - other.right, other.left - right)),
    max(0, max(top - other.bottom, other.top - bottom)),
  ).magnitude;

  /// Unlike [intersects], false for boxes that only touch.
  bool overlaps(Box other) =>
      left < other.right && top < other.bottom && other.left < right && other.top < bottom;

  /// [overlaps] for a box of [size] at this corner, without making one.
  bool overlapsAt(double x, double y, Vec size) =>
      left < x + size.x && top < y + size.y && x < right && y < bottom;
}

/// How a thing has been scaled and turned about its pivot, and then moved.
extension type const Pose._((Vec, Vec, Vec) _parts) {
  Pose(Vec xAxis, Vec yAxis, Vec shift) : this._((xAxis, yAxis, shift));

  static const rest = Pose._((Vec(1, 0), Vec(0, 1), Vec(0, 0)));

  /// The scaling and turning alone.
  (Vec, Vec) get axes => (_parts.$1, _parts.$2);
  Vec get shift => _parts.$3;
  bool get isMirror => cross(_parts.$1, _parts.$2) < 0;

  Vec apply(Vec point, Vec pivot) => this == rest
      ? point
      : pivot + shift + _parts.$1 * (point.x - pivot.x) + _parts.$2 * (point.y - pivot.y);
}
