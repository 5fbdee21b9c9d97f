import 'dart:async';

import 'awake_map.dart';
import 'cell_reader.dart';
import 'cells.dart';
import 'geometry.dart';
import 'manifest.dart';
import 'objects.dart';
import 'pack.dart';
import 'textures.dart';

/// How much further than the reach a cell must fall behind to sleep, in cells.
/// Pacing over a border then reloads nothing.
const _margin = 0.5;

/// How many cells are read at once: few ahead of the camera, so that frames stay short, and more when
/// the player sees the gap or the game is waiting.
const _readsAhead = 2, _urgentReads = 16;

/// About what an engine spends on each edge of a wall that wakes, in microseconds.
const _costOfEdge = 60;

/// Cells that a game has asked for, and that stay awake although no view is near.
class _Place {
  _Place(this.seen, this.ranges, this.holdUntilSeen, {required this.isGuess});

  /// The cells in the place itself, and all that are read for it.
  final List<CellRange> seen, ranges;
  final Vec? holdUntilSeen;
  bool isGuess;
  final ready = Completer<void>();

  bool isDone(List<Box> views) =>
      ready.isCompleted &&
      !isGuess &&
      (holdUntilSeen == null || views.any((view) => view.containsPoint(holdUntilSeen!)));
}

/// Keeps the cells round some views awake. All positions are in pixels.
class Streamer {
  Streamer(this.pack, Upload upload, {required this.onFault, this.reach = 1})
    : map = AwakeMap(pack, onFault),
      _upload = upload;

  final Pack pack;
  final AwakeMap map;

  /// Hears of a cell that could not be read. That cell counts as empty until it sleeps.
  final void Function(Object fault, StackTrace stackTrace) onFault;

  /// How far round a view cells are loaded, in cells.
  final double reach;
  final Upload _upload;
  late final _reader = CellReader(pack, _upload, map.whole.liveLayers);

  List<Box> _views = const [];
  List<CellRange> _visible = const [], _wanted = const [], _kept = const [];
  final _places = <_Place>[];
  var _pinned = <CellKey>{};

  /// The cells still to read, the most urgent last.
  var _queue = <CellKey>[];
  final _reading = <CellKey>{};
  var _waitingReads = 0;

  Manifest get _manifest => map.manifest;

  /// Whether all that is wanted has been read.
  bool get isIdle => _queue.isEmpty && _reading.isEmpty;

  /// Puts far cells to sleep and starts to read the missing ones, which wake as they arrive. Never waits.
  void update(List<Box> views) {
    _views = views;
    final (visible, wanted, kept) = (
      _window(views, 0),
      _window(views, reach),
      _window(views, reach + _margin),
    );
    final placeCount = _places.length;
    _places.removeWhere((place) => place.isDone(views));
    if (!_same(visible, _visible) ||
        !_same(wanted, _wanted) ||
        !_same(kept, _kept) ||
        placeCount != _places.length) {
      _visible = visible;
      _wanted = wanted;
      _kept = kept;
      _plan();
    }
  }

  /// Keeps these cells awake too, in place of those of the last call.
  void pin(Iterable<CellKey> keys) {
    final before = _pinned;
    _pinned = {...keys.where((key) => !_reader.isEmpty(key))};
    if (_pinned.length != before.length || !before.containsAll(_pinned)) _plan();
  }

  /// Whether one of these cells is within reach of a view, or in a place that was asked for.
  bool wants(CellRange cells) =>
      _wanted.any(cells.meets) || _places.any((place) => place.seen.any(cells.meets));

  /// The same, for the wider range in which what is awake stays so.
  bool keeps(CellRange cells) => _kept.any(cells.meets) || wants(cells);

  bool hasRead(CellRange cells) => !cells.keys.any(_isMissing);
  bool hasWhole(Box view) => _window([view], 0).every(hasRead);

  /// Reads whole entities, awake or not, or throws a `CellbakeException`.
  Future<List<MapEntity>> readEntities(bool Function(EntityEntry entry) test) {
    _waitingReads++;
    _advance();
    return _reader.readEntities(test).whenComplete(() => _waitingReads--);
  }

  /// Completes when all that shows in [areas] is awake, or only the objects there, and the walls a cell further out.
  ///
  /// From then on [update] may put those cells to sleep. With [holdUntilSeen] they stay awake until a view
  /// shows that point, or until another such call. What [isGuess] stays awake until [dropGuesses].
  Future<void> load(List<Box> areas, {Vec? holdUntilSeen, bool isGuess = false, bool onlyObjects = false}) {
    if (holdUntilSeen != null) {
      _places.removeWhere((place) => place.ready.isCompleted && place.holdUntilSeen != null);
    }
    final seen = [..._window(areas, 0).where((range) => !onlyObjects || range.plane < 0)];
    final floors = areas.map((area) => _manifest.cellsRound(objectPlane, area, 1));
    final place = _Place(seen, [...seen, ...floors], holdUntilSeen, isGuess: isGuess);
    _places.add(place);
    _plan();
    return place.ready.future;
  }

  void dropGuesses() {
    for (final place in _places) {
      place.isGuess = false;
    }
  }

  /// Whether the walls, zones and entities under [area] are awake.
  bool hasObjectsUnder(Box area) => hasRead(_manifest.cellsRound(objectPlane, area, 0));

  /// Puts all cells to sleep and frees every texture. Whoever waits in [load] goes on.
  void clear() {
    for (final place in _places.where((place) => !place.ready.isCompleted)) {
      place.ready.complete();
    }
    _places.clear();
    _pinned = {};
    _visible = _wanted = _kept = const [];
    _plan();
  }

  List<CellRange> _window(List<Box> views, double reach) => [
    for (final view in views)
      for (var plane = parallaxPlane; plane < _manifest.planes.length; plane++)
        _manifest.cellsRound(plane, view, reach),
  ];

  static bool _same(List<CellRange> a, List<CellRange> b) =>
      a.length == b.length && a.indexed.every((range) => range.$2 == b[range.$1]);

  bool _isMissing(CellKey key) => !map.cells.containsKey(key) && !_reader.isEmpty(key);
  bool _isHeld(CellKey key) => _places.any((place) => place.ranges.cover(key));
  bool _isUrgent(CellKey key) => _visible.cover(key) || _isHeld(key);
  bool _isKept(CellKey key) => _kept.cover(key) || _isHeld(key) || _pinned.contains(key);

  void _plan() {
    map.sleep([...map.cells.keys.where((key) => !_isKept(key))]);
    final ranges = [..._wanted, for (final place in _places) ...place.ranges];
    final missing = {
      ...ranges.expand((range) => range.keys).followedBy(_pinned).where(_isMissing),
    }.difference(_reading);
    final delays = {
      for (final key in missing)
        key: _isUrgent(key) ? 0 : (_pinned.contains(key) ? 1 : 2 + _distanceToViews(key)),
    };
    _queue = [...missing]..sort((a, b) => delays[b]!.compareTo(delays[a]!));
    _advance();
  }

  double _distanceToViews(CellKey key) => _views
      .map((view) => _manifest.areaOn(key.plane, view).center.distanceTo(_manifest.boxOf(key).center))
      .reduce((a, b) => a < b ? a : b);

  void _advance() {
    int mostReads() => _isUrgent(_queue.last) ? _urgentReads : (_reading.any(_isUrgent) ? 0 : _readsAhead);
    while (_queue.isNotEmpty && _reading.length < mostReads()) {
      unawaited(_read(_queue.removeLast()));
    }
    for (final place in _places.where((place) => !place.ready.isCompleted)) {
      if (!_reading.any(place.ranges.cover) && !_queue.any(place.ranges.cover)) place.ready.complete();
    }
    pack.pacer.isHurried = _kept.isEmpty || _waitingReads > 0 || _reading.any(_isUrgent);
    if (_kept.isEmpty && _places.isEmpty) _reader.dropSpare();
  }

  Future<void> _read(CellKey key) async {
    _reading.add(key);
    var cell = Cell(key);
    try {
      cell = await _reader.read(key);
      // So that the walls of several cells do not all reach the engine in one frame.
      if (cell.objects case CellObjects(:final walls) when !_isUrgent(key)) {
        final edges = walls.fold(0, (sum, wall) => sum + wall.points.length);
        await pack.pacer.step(() {}, aftermath: edges * _costOfEdge);
      }
    } catch (fault, stackTrace) {
      if (_isKept(key)) onFault(fault, stackTrace);
    }
    _reading.remove(key);
    _isKept(key) ? map.wake(cell) : cell.dispose();
    _advance();
  }
}

extension on List<CellRange> {
  bool cover(CellKey key) => any((range) => range.contains(key));
}
