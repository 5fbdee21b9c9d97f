import 'dart:math';

import 'geometry.dart';
import 'objects.dart';

/// A wall that turns by more than this, 25 degrees, has a corner there.
final _leastStraightness = cos(25 * pi / 180);

bool _isCorner(Vec before, Vec at, Vec after) =>
    dot(at - before, after - at) < _leastStraightness * at.distanceTo(before) * at.distanceTo(after);

/// The edges of one wall from a corner or a cut to the next. In a loop they may go on past its last point.
class _Stretch {
  _Stretch(this.wall, this.first, this.last);

  final MapWall wall;
  final int first, last;
  Surface? surface;

  Vec operator [](int index) => wall.points[index % wall.points.length];
}

/// One side of a wall, from corner to corner across cell borders, as far as it is awake: a floor, or the
/// face of a step.
class Surface {
  Surface._();

  /// All of one piece, corners and all.
  Surface.whole(MapWall wall) : _stretches = [_Stretch(wall, 0, wall.path.length - 1)];

  var _stretches = <_Stretch>[];

  /// The first of the pieces that it runs along. All have one class, layer and set of properties.
  MapWall get wall => _stretches.first.wall;

  List<Vec> get points => [
    _stretches.first[_stretches.first.first],
    for (final stretch in _stretches)
      for (var index = stretch.first + 1; index <= stretch.last; index++) stretch[index],
  ];

  /// Of length 1, away from the solid side of the edge that is nearest to [point].
  Vec normalAt(Vec point) {
    final path = points;
    var (least, normal) = (double.infinity, const Vec(0, 0));
    for (var index = 1; index < path.length; index++) {
      final (start, edge) = (path[index - 1], path[index] - path[index - 1]);
      final distance = point.distanceTo(nearestOn(start, path[index], point));
      if (distance < least) (least, normal) = (distance, Vec(edge.y, -edge.x) * (1 / edge.magnitude));
    }
    return wall.pose.isMirror ? normal * -1 : normal;
  }
}

/// Joins the awake walls into surfaces. A surface stays the same object while cells wake and sleep along it.
class Surfaces {
  var _stretches = <MapWall, List<_Stretch>>{};

  /// Those of one wall that is awake.
  Iterable<Surface> of(MapWall wall) => _stretches[wall]?.map((stretch) => stretch.surface!) ?? const [];

  /// Gives each surface, and whether its points have changed. Where two become one, or one becomes two,
  /// the part that [isTouched] lives on, so that no contact ends.
  Map<Surface, bool> follow(Iterable<MapWall> walls, {required bool Function(Surface, Box part) isTouched}) {
    _stretches = {for (final wall in walls) wall: _stretches[wall] ?? _stretchesOf(wall)};
    final chains = _chains();
    final heirs = <List<_Stretch>, Surface>{};
    final inherited = <Surface>{};
    for (final needsTouch in [true, false]) {
      for (final chain in chains.where((chain) => !heirs.containsKey(chain))) {
        for (final stretch in chain) {
          final surface = stretch.surface;
          if (surface == null || inherited.contains(surface)) continue;
          if (needsTouch && !isTouched(surface, stretch.wall.box)) continue;
          inherited.add(heirs[chain] = surface);
          break;
        }
      }
    }
    final hasChanged = <Surface, bool>{};
    for (final chain in chains) {
      final surface = heirs[chain] ?? Surface._();
      hasChanged[surface] =
          chain.length != surface._stretches.length || chain.any((stretch) => stretch.surface != surface);
      surface._stretches = chain;
      for (final stretch in chain) {
        stretch.surface = surface;
      }
    }
    return hasChanged;
  }

  List<List<_Stretch>> _chains() {
    final starting = <Vec, List<_Stretch>>{};
    for (final MapEntry(key: wall, value: stretches) in _stretches.entries) {
      if (_isCut(wall, wall.before)) (starting[wall.points.first] ??= []).add(stretches.first);
    }
    final next = <_Stretch, _Stretch>{};
    for (final MapEntry(key: wall, value: stretches) in _stretches.entries) {
      if (!_isCut(wall, wall.after)) continue;
      final [..., before, end] = wall.points;
      if (_isCorner(before, end, wall.after!)) continue;
      for (final candidate in starting[end] ?? const <_Stretch>[]) {
        if (!_isOneKind(candidate.wall, wall) || _isCorner(before, end, candidate[1])) continue;
        starting[end]!.remove(next[stretches.last] = candidate);
        break;
      }
    }
    final (all, led) = (_stretches.values.expand((stretches) => stretches), next.values.toSet());
    final (chains, chained) = (<List<_Stretch>>[], <_Stretch>{});
    // A ring with no corner has no stretch that nothing leads to.
    for (final start in all.where((stretch) => !led.contains(stretch)).followedBy(led)) {
      final chain = [for (_Stretch? at = start; at != null && chained.add(at); at = next[at]) at];
      if (chain.isNotEmpty) chains.add(chain);
    }
    return chains;
  }

  static bool _isCut(MapWall wall, Vec? ghost) => ghost != null && !wall.isClosed && wall.entity == null;

  static bool _isOneKind(MapWall a, MapWall b) =>
      a.id == b.id && a.className == b.className && a.layer == b.layer && a.switchLayer == b.switchLayer;

  static List<_Stretch> _stretchesOf(MapWall wall) {
    final (points, count) = (wall.points, wall.points.length);
    final corners = [
      for (var at = 0; at < count; at++)
        if ((!wall.isClosed && (at == 0 || at == count - 1)) ||
            _isCorner(points[(at - 1) % count], points[at], points[(at + 1) % count]))
          at,
    ];
    if (corners.isEmpty) corners.add(0);
    if (wall.isClosed) corners.add(corners.first + count);
    return [for (var at = 1; at < corners.length; at++) _Stretch(wall, corners[at - 1], corners[at])];
  }
}
