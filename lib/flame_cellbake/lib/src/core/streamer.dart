import 'dart:async';
import 'dart:math';

import 'awake_map.dart';
import 'cell_reader.dart';
import 'cells.dart';
import 'geometry.dart';
import 'manifest.dart';
import 'objects.dart';
import 'pack.dart';
import 'patches.dart';
import 'sight.dart';
import 'textures.dart';

/// How much further than the reach a cell must fall behind to sleep, in cells.
/// Pacing over a border then reloads nothing.
const _margin = 0.5;

/// How many cells are read at once: few ahead of the camera, so that frames stay short, and more when
/// the player sees the gap or the game is waiting.
const _readsAhead = 2, _urgentReads = 16;

/// Out of view, this share of the walls that wait wakes or sleeps in a frame, but at least so many edges.
/// One cell may have hundreds, and an engine has a component for most of them.
const _shareInFrame = 0.1, _leastEdges = 8;

/// About what mounting or removing that component takes, in microseconds.
const _costOfEdge = 30;

/// Cells come first that a view would show after so many frames on its course.
const _framesAhead = 16;

/// A cell that would show within so many frames is read in a hurry. Reading has waits that no hurry shortens,
/// so it is too late once the cell shows.
const _framesOfWarning = 6;

/// Cells that a game has asked for, and that stay awake although no view is near.
class _Place {
  _Place(this.seen, this.ranges, this.sights, this.holdUntilSeen, {required this.isGuess});

  /// The cells in the place itself, and all that are read for it.
  final List<CellRange> seen, ranges;

  /// The reduced pictures that are made for it.
  final List<Sight> sights;
  final Vec? holdUntilSeen;
  bool isGuess;
  final ready = Completer<void>();

  bool isDone(List<Box> views) =>
      ready.isCompleted &&
      !isGuess &&
      (holdUntilSeen == null || views.any((view) => view.containsPoint(holdUntilSeen!)));
}

/// Keeps the cells round some views awake, and the patches of reduced views ready. All positions are in pixels.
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
  late final patches = Patches(pack, _reader, map, _upload, onFault, _advance);

  /// With the areas in which only the objects are awake.
  List<Box> _views = const [];
  List<Box> _viewsBefore = const [];
  List<Sight> _reduced = const [], _spare = const [];
  List<CellRange> _visible = const [], _wanted = const [], _kept = const [];

  /// What the views will have shown in a few frames, if they keep their course.
  List<CellRange> _imminent = const [];
  final _places = <_Place>[];
  var _pinned = <CellKey>{};

  /// The cells still to read, the most urgent last.
  var _queue = <CellKey>[];
  final _reading = <CellKey>{};

  /// Those of [_reading] that only wait for their walls to wake, each with the number that have.
  final _arriving = <Cell, int>{};

  /// Cells that are no longer kept. They have walls, so only a few sleep in a frame.
  var _leaving = <CellKey>[];

  /// The walls of cells that sleep, which follow a few in a frame.
  final _lingering = <CellKey, List<MapWall>>{};
  var _waitingReads = 0;

  Manifest get _manifest => map.manifest;

  /// Whether all that is wanted has been read.
  bool get isIdle =>
      _queue.isEmpty && _reading.isEmpty && _leaving.isEmpty && _lingering.isEmpty && patches.isIdle;

  /// Puts far cells to sleep and starts to read the missing ones, which wake as they arrive. Never waits.
  ///
  /// In [areas] only the objects wake. The [reduced] sights wake nothing, nor do the [spare] ones, which are not shown.
  void update(
    List<Box> views, {
    List<Box> areas = const [],
    List<Sight> reduced = const [],
    List<Sight> spare = const [],
  }) {
    _viewsBefore = _views;
    _views = [...views, ...areas];
    _reduced = reduced;
    _spare = spare;
    List<CellRange> window(double reach) => [
      ..._window(views, reach),
      ..._window(areas, reach).where(_hasObjects),
    ];
    final visible = window(0), wanted = window(reach), kept = window(reach + _margin);
    _imminent = [
      for (final (index, view) in views.indexed)
        if (_viewAfter(index, _framesOfWarning) case final soon)
          for (var plane = objectPlane; plane < _manifest.planes.length; plane++)
            _manifest.cellsRound(plane, view, 0).spanning(_manifest.cellsRound(plane, soon, 0)),
    ];
    final placeCount = _places.length;
    // A minimap sees every place, but does not keep it awake.
    _places.removeWhere(
      (place) => place.isDone(place.seen.isEmpty ? [for (final sight in reduced) sight.view] : _views),
    );
    if (!_same(visible, _visible) ||
        !_same(wanted, _wanted) ||
        !_same(kept, _kept) ||
        placeCount != _places.length) {
      _visible = visible;
      _wanted = wanted;
      _kept = kept;
      _plan();
    } else if (reduced.isNotEmpty || spare.isNotEmpty || patches.isInUse) {
      _updatePatches();
    } else if (_reading.isNotEmpty) {
      _advance();
    }
    _sleepSomeWalls();
    _wakeSomeWalls();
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

  bool hasRead(CellRange cells) => _reader.filledIn(cells).every(map.cells.containsKey);
  bool hasWhole(Box view) => _window([view], 0).every(hasRead);

  /// Reads whole entities, awake or not, or throws a `CellbakeException`.
  Future<List<MapEntity>> readEntities(bool Function(EntityEntry entry) test) {
    _waitingReads++;
    _advance();
    return _reader.readEntities(test).whenComplete(() => _waitingReads--);
  }

  /// Completes when all that shows in [areas] is awake, or only the objects there, and the walls a cell further out.
  /// It also waits until patches cover the [sights].
  ///
  /// From then on [update] may put those cells to sleep. With [holdUntilSeen] they stay awake until a view
  /// shows that point, or until another such call. What [isGuess] stays awake until [dropGuesses].
  Future<void> load(
    List<Box> areas, {
    List<Sight> sights = const [],
    Vec? holdUntilSeen,
    bool isGuess = false,
    bool onlyObjects = false,
  }) {
    if (holdUntilSeen != null) {
      _places.removeWhere((place) => place.ready.isCompleted && place.holdUntilSeen != null);
    }
    final seen = [..._window(areas, 0).where((range) => !onlyObjects || _hasObjects(range))];
    final floors = areas.map((area) => _manifest.cellsRound(objectPlane, area, 1));
    final place = _Place(seen, [...seen, ...floors], sights, holdUntilSeen, isGuess: isGuess);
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
    _visible = _imminent = _wanted = _kept = const [];
    _reduced = _spare = const [];
    _plan();
  }

  List<CellRange> _window(List<Box> views, double reach) => [
    for (final view in views)
      for (var plane = parallaxPlane; plane < _manifest.planes.length; plane++)
        _manifest.cellsRound(plane, view, reach),
  ];

  static bool _hasObjects(CellRange range) => range.plane < 0;

  static bool _same(List<CellRange> a, List<CellRange> b) {
    var count = 0;
    while (count < a.length && count < b.length && a[count] == b[count]) {
      count++;
    }
    return count == a.length && count == b.length;
  }

  bool _isHeld(CellKey key) => _places.any((place) => place.ranges.cover(key));
  bool _isUrgent(CellKey key) => _visible.cover(key) || _isHeld(key);
  bool _isPressing(CellKey key) => _isUrgent(key) || _imminent.cover(key);
  bool _isKept(CellKey key) => _kept.cover(key) || _isHeld(key) || _pinned.contains(key);

  void _plan() {
    final unkept = [...map.cells.values.where((cell) => !_isKept(cell.key))];
    bool waits(Cell cell) => _kept.isNotEmpty && cell.hasWalls;
    if (_kept.isEmpty) [..._lingering.keys].forEach(_dropLingering);
    _leaving = [for (final cell in unkept.where(waits)) cell.key];
    map.sleep([
      for (final cell in unkept)
        if (!waits(cell)) cell.key,
    ]);
    final ranges = [..._wanted, for (final place in _places) ...place.ranges];
    bool isMissing(CellKey key) => !map.cells.containsKey(key) && !_reading.contains(key);
    final missing = {
      for (final range in ranges) ..._reader.filledIn(range).where(isMissing),
      ..._pinned.where(isMissing),
    };
    final delays = {for (final key in missing) key: _delayOf(key)};
    _queue = [...missing]..sort((a, b) => delays[b]!.compareTo(delays[a]!));
    _updatePatches();
  }

  void _updatePatches() {
    patches.update([..._reduced, for (final place in _places) ...place.sights], _spare);
    _advance();
  }

  double _delayOf(CellKey key) =>
      _isUrgent(key) ? 0 : (_pinned.contains(key) ? 1 : 2 + _distanceToViews(key));

  double _distanceToViews(CellKey key) {
    final box = _manifest.boxOf(key);
    var least = double.infinity;
    for (final (index, view) in _views.indexed) {
      final (now, soon) = (
        _manifest.areaOn(key.plane, view),
        _manifest.areaOn(key.plane, _viewAfter(index, _framesAhead)),
      );
      least = min(least, now.distanceTo(box) + 4 * soon.distanceTo(box));
    }
    return least;
  }

  /// If it goes on moving and growing as it did in the last frame.
  Box _viewAfter(int index, int frames) {
    final view = _views[index], before = _viewsBefore.elementAtOrNull(index) ?? view;
    final growth = Vec(max(0, view.width - before.width), max(0, view.height - before.height));
    return view.shifted((view.center - before.center) * frames).grown(growth * (frames / 2));
  }

  void _sleepSomeWalls() {
    for (var count = (_leaving.length * _shareInFrame).ceil(); count > 0; count--) {
      final key = _leaving.removeLast();
      map
        ..wakeAlone(key, _lingering[key] = [...map.cells[key]!.objects!.walls])
        ..sleep([key]);
    }
    if (_lingering.isEmpty) return;
    final most = _shareOf(_lingering.values.expand((walls) => walls));
    var edges = 0;
    while (_lingering.isNotEmpty && edges < most) {
      final MapEntry(:key, value: walls) = _lingering.entries.first;
      edges += walls.removeLast().points.length;
      walls.isEmpty ? _dropLingering(key) : map.wakeAlone(key, walls);
    }
    pack.pacer.setAside(edges * _costOfEdge);
  }

  void _dropLingering(CellKey key) {
    if (_lingering.remove(key) != null) map.wakeAlone(key, const []);
  }

  /// How many edges of these walls wake or sleep in this frame.
  static num _shareOf(Iterable<MapWall> waiting) =>
      max(_leastEdges, _shareInFrame * waiting.fold(0, (sum, wall) => sum + wall.points.length));

  void _wakeSomeWalls() {
    if (_arriving.isEmpty) return;
    final most = _shareOf(_arriving.entries.expand((entry) => entry.key.objects!.walls.skip(entry.value)));
    var edges = 0;
    while (_arriving.isNotEmpty && edges < most) {
      final cell = _arriving.keys.reduce((a, b) => _delayOf(b.key) < _delayOf(a.key) ? b : a);
      final walls = cell.objects!.walls;
      var count = _arriving[cell]!;
      while (count < walls.length && edges < most) {
        edges += walls[count++].points.length;
      }
      map.wakeAlone(cell.key, walls.sublist(0, _arriving[cell] = count));
      if (count == walls.length) _finish(cell);
    }
    pack.pacer.setAside(edges * _costOfEdge);
    _advance();
  }

  void _advance() {
    if (_arriving.isNotEmpty) {
      [..._arriving.keys.where((cell) => _isUrgent(cell.key) || !_isKept(cell.key))].forEach(_finish);
    }
    bool isPressed() =>
        _reading.any((key) => _isPressing(key) && !_arriving.keys.any((cell) => cell.key == key));
    while (_queue.isNotEmpty && _reading.length - _arriving.length < _urgentReads) {
      final pressing = _queue.lastIndexWhere(_isPressing);
      if (pressing < 0 && (_reading.length - _arriving.length >= _readsAhead || isPressed())) break;
      unawaited(_read(pressing < 0 ? _queue.removeLast() : _queue.removeAt(pressing)));
    }
    for (final place in _places.where((place) => !place.ready.isCompleted)) {
      if (_reading.any(place.ranges.cover) || _queue.any(place.ranges.cover)) continue;
      if (place.sights.every(patches.covers)) place.ready.complete();
    }
    final isWatched = _kept.isNotEmpty || _reduced.isNotEmpty;
    pack.pacer.isHurried = !isWatched || _waitingReads > 0 || isPressed() || patches.isUrgent;
    if (!isWatched && _places.isEmpty) _reader.dropSpare();
  }

  Future<void> _read(CellKey key) async {
    _reading.add(key);
    var cell = Cell(key);
    try {
      cell = await _reader.read(key);
    } catch (fault, stackTrace) {
      if (_isKept(key)) onFault(fault, stackTrace);
    }
    _dropLingering(key);
    cell.hasWalls ? _arriving[cell] = 0 : _finish(cell);
    _advance();
  }

  void _finish(Cell cell) {
    _reading.remove(cell.key);
    if (_arriving.remove(cell) != null) map.wakeAlone(cell.key, const []);
    _isKept(cell.key) ? map.wake(cell) : cell.dispose();
  }
}

extension on List<CellRange> {
  bool cover(CellKey key) {
    for (var at = 0; at < length; at++) {
      if (this[at].contains(key)) return true;
    }
    return false;
  }
}
