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

  /// In the first of a wall: the last call of [Surfaces.follow] that found the wall awake.
  var lastRound = 0;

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

/// The surfaces that are new or have other points, and those that are no more.
typedef SurfaceChanges = ({List<Surface> changed, Set<Surface> gone});

/// Joins the awake walls into surfaces. A surface stays the same object while cells wake and sleep along it.
class Surfaces {
  final _stretches = <MapWall, List<_Stretch>>{};

  /// The stretches that begin or end at each cut.
  final _atCuts = <Vec, List<_Stretch>>{};

  var _round = 0;

  /// Those of one wall that is awake.
  Iterable<Surface> of(MapWall wall) => _stretches[wall]?.map((stretch) => stretch.surface!) ?? const [];

  /// Where two become one, or one becomes two, the part that [isTouched] lives on, so that no contact ends.
  SurfaceChanges follow(Iterable<MapWall> walls, {required bool Function(Surface, Box part) isTouched}) {
    final affected = <Surface>{}, loose = <_Stretch>[], woken = <MapWall>[];
    _round++;
    for (final wall in walls) {
      final known = _stretches[wall];
      known == null ? woken.add(wall) : known.first.lastRound = _round;
    }
    final asleep = [
      for (final stretches in _stretches.values)
        if (stretches.first.lastRound != _round) stretches.first.wall,
    ];
    for (final wall in asleep) {
      affected.addAll(of(wall));
      for (final (cut, stretch) in _cutsOf(wall)) {
        if ((_atCuts[cut]!..remove(stretch)).isEmpty) _atCuts.remove(cut);
      }
      _stretches.remove(wall);
    }
    for (final wall in woken) {
      loose.addAll(_stretches[wall] = _stretchesOf(wall));
      for (final (cut, stretch) in _cutsOf(wall)) {
        affected.addAll(((_atCuts[cut] ??= [])..add(stretch)).map((other) => other.surface).nonNulls);
      }
    }
    loose.addAll(
      affected.expand((surface) => surface._stretches).where((it) => _stretches.containsKey(it.wall)),
    );
    final chains = _chainsOf(loose);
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
    final changed = <Surface>[];
    for (final chain in chains) {
      final surface = heirs[chain] ?? Surface._();
      if (chain.length != surface._stretches.length || chain.any((stretch) => stretch.surface != surface)) {
        changed.add(surface);
      }
      surface._stretches = chain;
      for (final stretch in chain) {
        stretch.surface = surface;
      }
    }
    return (changed: changed, gone: affected..removeAll(inherited));
  }

  List<(Vec, _Stretch)> _cutsOf(MapWall wall) => [
    if (_isCut(wall, wall.before)) (wall.points.first, _stretches[wall]!.first),
    if (_isCut(wall, wall.after)) (wall.points.last, _stretches[wall]!.last),
  ];

  static List<List<_Stretch>> _chainsOf(List<_Stretch> all) {
    final starting = <Vec, List<_Stretch>>{};
    for (final stretch in all.where((it) => it.first == 0 && _isCut(it.wall, it.wall.before))) {
      (starting[stretch[0]] ??= []).add(stretch);
    }
    final next = <_Stretch, _Stretch>{};
    for (final stretch in all) {
      final wall = stretch.wall;
      if (stretch.last != wall.points.length - 1 || !_isCut(wall, wall.after)) continue;
      final [..., before, end] = wall.points;
      if (_isCorner(before, end, wall.after!)) continue;
      for (final candidate in starting[end] ?? const <_Stretch>[]) {
        if (!_isOneKind(candidate.wall, wall) || _isCorner(before, end, candidate[1])) continue;
        starting[end]!.remove(next[stretch] = candidate);
        break;
      }
    }
    final led = next.values.toSet();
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
