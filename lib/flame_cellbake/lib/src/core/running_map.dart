import 'dart:async';
import 'dart:math';

import 'awake_map.dart';
import 'draw_list.dart';
import 'geometry.dart';
import 'manifest.dart';
import 'objects.dart';
import 'pack.dart';
import 'sight.dart';
import 'state.dart';
import 'streamer.dart';
import 'textures.dart';
import 'zoom_guess.dart';

/// How many maps keep their cells while their worlds are out of the game.
const _mostParked = 4;

/// A map that stays hidden for longer than this, in seconds, is shown with its holes.
const _longestCurtain = 1.0;

/// Cells do not stand in for a reduced view that is wider than this, if they must fill it with an image's copies.
const _widestRepeat = 16384;

/// The map that a game is playing, through changes of map, reloads and swaps of its world.
/// All positions are in pixels.
class RunningMap {
  RunningMap(
    this._fileName,
    Pack pack,
    this._state, {
    required this.open,
    required this.upload,
    required this.reach,
    required this.onFault,
    required this.onNewMap,
  }) {
    _streamer = _streamerOf(pack)..map.state = _state.of(_fileName);
  }

  /// The longest out of the game comes first.
  static final _parked = <Streamer>{};

  final Future<Pack> Function(String fileName) open;
  final Upload upload;
  final double reach;
  final void Function(Object fault, StackTrace stackTrace) onFault;

  /// Called when [streamer] has become another.
  final void Function({bool isReload}) onNewMap;

  /// Where the actors are that the game has added itself.
  Iterable<Vec> Function() actors = () => const [];

  String _fileName;
  late Streamer _streamer;
  CellbakeState _state;

  /// Counts changes and removals, so that one that is under way can tell that it was overtaken.
  var _changes = 0;
  var _hasLeft = false, _hasHadView = false;
  var _lastSights = const <Sight>[];

  /// The changes that were asked for since the last one ended.
  final _asked = <(String, String?), Future<EntityEntry?>>{};

  /// How much longer an incomplete view stays hidden, in seconds.
  var _curtain = _longestCurtain;

  /// By camera: its last view at full size, which stays awake until patches have taken over.
  var _fullViews = <Object?, Box>{};

  var _zoomGuesses = <Object?, ZoomGuess>{};

  String get fileName => _fileName;
  Streamer get streamer => _streamer;
  AwakeMap get map => _streamer.map;

  CellbakeState get state => _state;
  set state(CellbakeState state) {
    map.state = state.of(_fileName);
    _state = state;
  }

  /// The objects in [areas] are awake too. [spawn] makes the components of what has woken.
  void update(List<Sight> sights, double seconds, void Function() spawn, {List<Box> areas = const []}) {
    if (sights.isNotEmpty) {
      _curtain -= seconds;
      // A camera is updated after its world, so it has been aimed only by the second frame.
      if (_hasHadView) _streamer.dropGuesses();
      _hasHadView = true;
      _lastSights = sights;
    }
    map.advanceFades(seconds);
    _streamer.pack.pacer
      ..play(() {
        _follow(sights, areas);
        spawn();
      })
      ..startFrame();
  }

  /// Completes when the [sights] can be drawn. Beside a view at full size, a minimap is not waited for.
  /// The other arguments are those of [Streamer.load].
  Future<void> load(
    List<Sight> sights, {
    Vec? holdUntilSeen,
    bool isGuess = false,
    bool onlyObjects = false,
  }) => _load(_streamer, sights, holdUntilSeen, actors: actors, isGuess: isGuess, onlyObjects: onlyObjects);

  /// The sights in which the nearest of these cameras may show [center]: round it, and pushed inside the map.
  static List<Sight> sightsRound(Vec center, List<Sight> sights, Manifest manifest) {
    final nearest = sights.isEmpty
        ? Sight(const Box(0, 0, 0, 0))
        : sights.reduce((a, b) => b.scale > a.scale ? b : a);
    final size = Vec(nearest.view.width, nearest.view.height);
    final bounds = manifest.mapBounds.scaled(manifest.pixelsPerUnit), corner = center - size * 0.5;
    final left = max(bounds.left, min(corner.x, bounds.right - size.x));
    final top = max(bounds.top, min(corner.y, bounds.bottom - size.y));
    return [
      ...[Box(corner.x, corner.y, size.x, size.y), Box(left, top, size.x, size.y)].map(nearest.movedTo),
    ];
  }

  /// False until the first whole view. A map that appears a frame late is not noticed, but a hole is.
  bool isShownIn(Sight sight) {
    if (_curtain > 0 && isWhole(sight)) _curtain = 0;
    return _curtain <= 0;
  }

  /// Whether its picture has no hole.
  bool isWhole(Sight sight) =>
      _streamer.patches.covers(sight) || (_isAwake(sight) && _streamer.hasWhole(sight.view));

  /// From cells or from patches. Each stands in for the other while the camera zooms.
  DrawList drawListFor(Sight sight, int time, {bool Function(MapEntity entity)? isTaken}) {
    final usesPatches = sight.isReduced
        ? !_isAwake(sight) || _streamer.patches.covers(sight)
        : _needsStandIn(sight);
    return usesPatches
        ? _streamer.patches.drawListFor(sight)
        : DrawList(map, sight.view, time, isTaken: isTaken);
  }

  /// Makes another map ready round its entity [spawn], or else in the [sights], and goes over to it.
  ///
  /// Gives null if it is overtaken, or if the same change is already under way.
  Future<EntityEntry?> change(String fileName, String? spawn, List<Sight> sights) {
    if (_asked[(fileName, spawn)] case final earlier?) return earlier.then((_) => null, onError: (_) => null);
    final change = ++_changes;
    Future<EntityEntry?> run() async {
      final pack = await open(fileName);
      final entry = pack.manifest.entities.where((entry) => entry.name == spawn).firstOrNull;
      if (spawn != null && entry == null) throw ArgumentError('${pack.asset} has no entity named "$spawn".');
      final center = entry?.box.scaled(pack.manifest.pixelsPerUnit).center;
      final ready = center == null ? sights : sightsRound(center, sights, pack.manifest);
      final isDone = await _goOver(fileName, pack, ready, () => change == _changes);
      return isDone ? entry : null;
    }

    return _asked[(fileName, spawn)] = run().whenComplete(() {
      if (change == _changes) _asked.clear();
    });
  }

  /// Goes over to the pack as it is now, if it was baked again. It gives way to a change of maps.
  Future<void> reload(List<Sight> sights) async {
    final (before, change) = (_streamer, _changes);
    final pack = await open(_fileName);
    if (pack.isSameAs(before.pack)) return;
    await _goOver(_fileName, pack, sights, () => change == _changes && _streamer == before, isReload: true);
  }

  /// The map has left the game. It frees its cells unless it [mayReturn], as one does with its world.
  void leave({required bool mayReturn}) {
    _changes++;
    _asked.clear();
    _curtain = _longestCurtain;
    _hasLeft = true;
    _parked.remove(_streamer);
    if (!mayReturn) return _streamer.clear();
    _parked.add(_streamer);
    if (_parked.length > _mostParked) _parked.remove(_parked.first..clear());
  }

  /// The map has joined the game. Tells whether it has been in it before.
  bool enter() {
    // The camera may still look at where the other world was played, which would put these cells to sleep.
    if (_parked.remove(_streamer)) unawaited(load(_lastSights, isGuess: true));
    _hasHadView = false;
    return _hasLeft;
  }

  bool _isAwake(Sight sight) =>
      !sight.isReduced || (_fullViews.containsKey(sight.camera) && !_hasTooManyCopies(sight.view));
  bool _hasTooManyCopies(Box view) =>
      max(view.width, view.height) > _widestRepeat &&
      map.manifest.planes.any((plane) => plane.repeating != null);
  bool _needsStandIn(Sight sight) => _streamer.patches.covers(sight) && !_streamer.hasWhole(sight.view);

  void _follow(List<Sight> sights, List<Box> areas) {
    _fullViews = {
      for (final sight in sights)
        if (!sight.isReduced)
          sight.camera: sight.view
        else if (_isAwake(sight) && !_streamer.patches.covers(sight))
          sight.camera: _fullViews[sight.camera]!,
    };
    _zoomGuesses = {
      for (final Sight(:camera, :scale) in sights)
        camera: (_zoomGuesses[camera] ?? ZoomGuess(scale))..follow(scale),
    };
    _streamer.patches.isRushed = _zoomGuesses.values.any((guess) => guess.isZoomingOut);
    _streamer.pack.pacer.isRacing = sights.any(
      (sight) => _zoomGuesses[sight.camera]!.mayRace && !_streamer.patches.covers(sight.wider),
    );
    _streamer.update(
      [..._fullViews.values],
      areas: [...areas, ..._areasOf(sights, actors)],
      reduced: [...sights.where((sight) => sight.isReduced)],
      spare: [
        for (final sight in sights) ...[
          ?sight.leastScale == null
              ? sight.onTheWayTo(_zoomGuesses[sight.camera]!.leastScale)
              : sight.widestFor(sight.leastScale),
          if (sight.isReduced) sight.wider else if (_needsStandIn(sight)) sight,
        ],
      ],
    );
  }

  /// Where objects are awake though the view is reduced. A game that has no other view is played in it,
  /// and the actors there must not lose their floors.
  static List<Box> _areasOf(List<Sight> sights, Iterable<Vec> Function() actors) => [
    for (final sight in sights) ?sight.areaRoundTarget,
    if (sights.every((sight) => sight.isReduced))
      for (final at in actors().where((at) => sights.any((sight) => sight.view.containsPoint(at))))
        Box.fromPoints(at, at),
  ];

  static Future<void> _load(
    Streamer streamer,
    List<Sight> sights,
    Vec? holdUntilSeen, {
    Iterable<Vec> Function() actors = Iterable.empty,
    bool isGuess = false,
    bool onlyObjects = false,
  }) {
    final views = [
      for (final sight in sights)
        if (!sight.isReduced) sight.view,
    ];
    final areas = _areasOf(sights, actors);
    final reduced = [
      if (views.isEmpty) ...sights,
      for (final sight in sights) ?sight.widestFor(sight.leastScale),
    ];
    return Future.wait([
      streamer.load(
        views,
        sights: onlyObjects ? const [] : reduced,
        holdUntilSeen: holdUntilSeen,
        isGuess: isGuess,
        onlyObjects: onlyObjects,
      ),
      if (areas.isNotEmpty && views.isEmpty)
        streamer.load(areas, holdUntilSeen: holdUntilSeen, isGuess: isGuess, onlyObjects: true),
    ]);
  }

  Streamer _streamerOf(Pack pack) => Streamer(pack, upload, reach: reach, onFault: onFault);

  Future<bool> _goOver(
    String fileName,
    Pack pack,
    List<Sight> sights,
    bool Function() isStillWanted, {
    bool isReload = false,
  }) async {
    final next = _streamerOf(pack);
    try {
      await _load(
        next,
        sights,
        (sights.where((it) => !it.isReduced).firstOrNull ?? sights.firstOrNull)?.view.center,
      );
      if (!isStillWanted()) return false;
      map.detachState();
      next.map.state = _state.of(fileName);
      _parked.remove(_streamer..clear());
      _streamer = next;
      _fileName = fileName;
      _fullViews = {};
      onNewMap(isReload: isReload);
      return true;
    } finally {
      if (next != _streamer) next.clear();
    }
  }
}
