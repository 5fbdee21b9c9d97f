import 'dart:math';

import 'awake_map.dart';
import 'geometry.dart';
import 'manifest.dart';
import 'pack.dart';
import 'state.dart';
import 'streamer.dart';
import 'textures.dart';

/// How many maps keep their cells while their worlds are out of the game.
const _mostParked = 4;

/// A map that stays hidden for longer than this, in seconds, is shown with its holes.
const _longestCurtain = 1.0;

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

  String _fileName;
  late Streamer _streamer;
  CellbakeState _state;

  /// Counts changes and removals, so that one that is under way can tell that it was overtaken.
  var _changes = 0;
  var _hasLeft = false, _hasHadView = false;

  /// The changes that were asked for since the last one ended.
  final _asked = <(String, String?), Future<EntityEntry?>>{};

  /// How much longer an incomplete view stays hidden, in seconds.
  var _curtain = _longestCurtain;

  String get fileName => _fileName;
  Streamer get streamer => _streamer;
  AwakeMap get map => _streamer.map;

  CellbakeState get state => _state;
  set state(CellbakeState state) {
    map.state = state.of(_fileName);
    _state = state;
  }

  /// [spawn] makes the components of what has woken.
  void update(List<Box> views, double seconds, void Function() spawn) {
    if (views.isNotEmpty) {
      _curtain -= seconds;
      // A camera is updated after its world, so it has been aimed only by the second frame.
      if (_hasHadView) _streamer.dropGuesses();
      _hasHadView = true;
    }
    map.advanceFades(seconds);
    _streamer.pack.pacer
      ..play(() {
        _streamer.update(views);
        spawn();
      })
      ..startFrame();
  }

  /// The views in which a camera of this [size] may show [center]: round it, and pushed inside the map.
  static List<Box> viewsRound(Vec center, Vec size, Manifest manifest) {
    final bounds = manifest.mapBounds.scaled(manifest.pixelsPerUnit), corner = center - size * 0.5;
    final left = max(bounds.left, min(corner.x, bounds.right - size.x));
    final top = max(bounds.top, min(corner.y, bounds.bottom - size.y));
    return [Box(corner.x, corner.y, size.x, size.y), Box(left, top, size.x, size.y)];
  }

  /// False until the first whole view. A map that appears a frame late is not noticed, but a hole is.
  bool isShownIn(Box view) {
    if (_curtain > 0 && _streamer.hasWhole(view)) _curtain = 0;
    return _curtain <= 0;
  }

  /// Makes another map ready round its entity [spawn], or else in the [views], and goes over to it.
  ///
  /// Gives null if it is overtaken, or if the same change is already under way.
  Future<EntityEntry?> change(String fileName, String? spawn, List<Box> views) {
    if (_asked[(fileName, spawn)] case final earlier?) return earlier.then((_) => null, onError: (_) => null);
    final change = ++_changes;
    Future<EntityEntry?> run() async {
      final pack = await open(fileName);
      final entry = pack.manifest.entities.where((entry) => entry.name == spawn).firstOrNull;
      if (spawn != null && entry == null) throw ArgumentError('${pack.asset} has no entity named "$spawn".');
      final size = views.isEmpty ? const Vec(0, 0) : Vec(views.first.width, views.first.height);
      final center = entry?.box.scaled(pack.manifest.pixelsPerUnit).center;
      final ready = center == null ? views : viewsRound(center, size, pack.manifest);
      final isDone = await _goOver(fileName, pack, ready, () => change == _changes);
      return isDone ? entry : null;
    }

    return _asked[(fileName, spawn)] = run().whenComplete(() {
      if (change == _changes) _asked.clear();
    });
  }

  /// Goes over to the pack as it is now, if it was baked again. It gives way to a change of maps.
  Future<void> reload(List<Box> views) async {
    final (before, change) = (_streamer, _changes);
    final pack = await open(_fileName);
    if (pack.isSameAs(before.pack)) return;
    await _goOver(_fileName, pack, views, () => change == _changes && _streamer == before, isReload: true);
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
    _parked.remove(_streamer);
    return _hasLeft;
  }

  Streamer _streamerOf(Pack pack) => Streamer(pack, upload, reach: reach, onFault: onFault);

  Future<bool> _goOver(
    String fileName,
    Pack pack,
    List<Box> views,
    bool Function() isStillWanted, {
    bool isReload = false,
  }) async {
    final next = _streamerOf(pack);
    try {
      await next.load(views, holdUntilSeen: views.firstOrNull?.center);
      if (!isStillWanted()) return false;
      map.detachState();
      next.map.state = _state.of(fileName);
      _parked.remove(_streamer..clear());
      _streamer = next;
      _fileName = fileName;
      onNewMap(isReload: isReload);
      return true;
    } finally {
      if (next != _streamer) next.clear();
    }
  }
}
