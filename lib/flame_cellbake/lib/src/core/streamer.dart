import 'dart:async';

import 'awake_map.dart';
import 'cell_reader.dart';
import 'cells.dart';
import 'geometry.dart';
import 'manifest.dart';
import 'pack.dart';
import 'textures.dart';

/// How much further than the reach a cell must fall behind to sleep, in cells.
/// Pacing over a border then reloads nothing.
const _margin = 0.5;

/// How many cells are read at once: few ahead of the camera, so that frames stay short, and more when
/// the player sees the gap or the game is waiting.
const _readsAhead = 2, _urgentReads = 16;

/// Cells that a game has asked for, and that stay awake although no view is near.
class _Place {
  _Place(this.ranges, this.holdUntilSeen);

  final List<CellRange> ranges;
  final Vec? holdUntilSeen;
  final ready = Completer<void>();

  bool isDone(List<Box> views) =>
      ready.isCompleted && (holdUntilSeen == null || views.any((view) => view.containsPoint(holdUntilSeen!)));
}

/// Keeps the cells round some views awake. All positions are in pixels.
class Streamer {
  Streamer(Pack pack, Graphics graphics, {this.reach = 1})
    : map = AwakeMap(pack.manifest),
      _reader = CellReader(pack, graphics);

  final AwakeMap map;

  /// How far round a view cells are loaded, in cells.
  final double reach;
  final CellReader _reader;

  List<Box> _views = const [];
  List<CellRange> _visible = const [], _wanted = const [], _kept = const [];
  final _places = <_Place>[];

  /// The cells still to read, the most urgent last.
  var _queue = <CellKey>[];
  final _reading = <CellKey>{};

  /// Faults that no caller was waiting for.
  final _faults = <AsyncError>[];

  Manifest get _manifest => map.manifest;

  /// Whether all that is wanted has been read.
  bool get isIdle => _queue.isEmpty && _reading.isEmpty;

  /// Puts far cells to sleep and starts to read the missing ones, which wake as they arrive. Never waits.
  ///
  /// Throws the fault of a cell that could not be read. That cell counts as empty until it sleeps.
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
    if (_faults.isNotEmpty) {
      final fault = _faults.removeAt(0);
      Error.throwWithStackTrace(fault.error, fault.stackTrace);
    }
  }

  /// Completes when all that shows in [areas] is awake, or with the fault of a cell there.
  ///
  /// From then on [update] may put those cells to sleep. With [holdUntilSeen] they stay awake until a view
  /// shows that point, or until another such call.
  Future<void> load(List<Box> areas, {Vec? holdUntilSeen}) {
    if (holdUntilSeen != null) {
      _places.removeWhere((place) => place.ready.isCompleted && place.holdUntilSeen != null);
    }
    final place = _Place(_window(areas, 0), holdUntilSeen);
    _places.add(place);
    _plan();
    return place.ready.future;
  }

  /// Whether the walls, zones and entities under [area] are awake.
  bool hasObjectsUnder(Box area) => !_manifest.cellsRound(objectPlane, area, 0).keys.any(_isMissing);

  /// Puts all cells to sleep and frees every texture. Whoever waits in [load] goes on.
  void clear() {
    for (final place in _places.where((place) => !place.ready.isCompleted)) {
      place.ready.complete();
    }
    _places.clear();
    _faults.clear();
    _visible = _wanted = _kept = const [];
    _plan();
  }

  List<CellRange> _window(List<Box> views, double reach) => [
    for (final view in views)
      for (var plane = objectPlane; plane < _manifest.planes.length; plane++)
        _manifest.cellsRound(plane, view, reach),
  ];

  static bool _same(List<CellRange> a, List<CellRange> b) =>
      a.length == b.length && a.indexed.every((range) => range.$2 == b[range.$1]);

  bool _isMissing(CellKey key) => !map.cells.containsKey(key) && !_reader.isEmpty(key);
  bool _isHeld(CellKey key) => _places.any((place) => place.ranges.cover(key));
  bool _isUrgent(CellKey key) => _visible.cover(key) || _isHeld(key);
  bool _isKept(CellKey key) => _kept.cover(key) || _isHeld(key);

  void _plan() {
    map.sleep([...map.cells.keys.where((key) => !_isKept(key))]);
    final ranges = [..._wanted, for (final place in _places) ...place.ranges];
    final missing = {...ranges.expand((range) => range.keys).where(_isMissing)}.difference(_reading);
    final delays = {for (final key in missing) key: _isUrgent(key) ? 0 : 1 + _distanceToViews(key)};
    _queue = [...missing]..sort((a, b) => delays[b]!.compareTo(delays[a]!));
    _advance();
  }

  double _distanceToViews(CellKey key) => _views
      .map((view) => _manifest.areaOn(key.plane, view).center.distanceTo(_manifest.boxOf(key).center))
      .reduce((a, b) => a < b ? a : b);

  void _advance() {
    while (_queue.isNotEmpty && _reading.length < (_isUrgent(_queue.last) ? _urgentReads : _readsAhead)) {
      unawaited(_read(_queue.removeLast()));
    }
    for (final place in _places.where((place) => !place.ready.isCompleted)) {
      if (!_reading.any(place.ranges.cover) && !_queue.any(place.ranges.cover)) place.ready.complete();
    }
    if (_kept.isEmpty && _places.isEmpty) _reader.dropSpare();
  }

  Future<void> _read(CellKey key) async {
    _reading.add(key);
    // A turn of the event loop, in which a frame may be drawn. Reading itself may not give one.
    await Future<void>.delayed(Duration.zero);
    var cell = Cell(key);
    try {
      cell = await _reader.read(key);
    } catch (fault, stackTrace) {
      _report(key, AsyncError(fault, stackTrace));
    }
    _reading.remove(key);
    _isKept(key) ? map.wake(cell) : cell.dispose();
    _advance();
  }

  void _report(CellKey key, AsyncError fault) {
    final waiting = _places.where((place) => !place.ready.isCompleted && place.ranges.cover(key));
    if (waiting.isEmpty && _isKept(key)) _faults.add(fault);
    for (final place in waiting) {
      place.ready.completeError(fault.error, fault.stackTrace);
    }
  }
}

extension on List<CellRange> {
  bool cover(CellKey key) => any((range) => range.contains(key));
}
