import 'dart:math';

import 'cells.dart';
import 'draw_list.dart';
import 'geometry.dart';
import 'live_layers.dart';
import 'manifest.dart';
import 'objects.dart';
import 'pack.dart';
import 'saved_tiles.dart';
import 'state.dart';
import 'whole_map.dart';

/// The part of a map that is awake and switched on: what a frame draws and collides with.
class AwakeMap implements Scenery {
  AwakeMap(Pack pack, void Function(Object, StackTrace) onFault) : manifest = pack.manifest {
    whole = WholeMap(pack, shows, onFault);
  }

  @override
  final Manifest manifest;
  late final WholeMap whole;
  final _cells = <CellKey, Cell>{};

  /// Walls that wake before their cells, or sleep after them.
  final _loneWalls = <CellKey, List<MapWall>>{};
  var _state = MapState();

  /// The layers on their way to the opacity in the state: where each is, and its change in a second.
  final _fading = <MapLayer, ({double opacity, double rate})>{};

  /// The ids of entities whose components the game has removed, and with them their sprites and walls.
  final _removed = <int>{};

  /// The last answer for [objects], and whether it still holds.
  var _objects = AwakeObjects._();
  var _objectsAreStale = false;

  /// Do not change it; call [wake] and [sleep].
  Map<CellKey, Cell> get cells => _cells;

  /// The same instance for as long as nothing changes.
  AwakeObjects get objects {
    _refreshObjects();
    return _objects;
  }

  @override
  List<MapEntity> get drawnEntities => objects.drawnEntities;
  @override
  List<MapSprite> get sortedTiles => objects.sortedTiles;

  /// One cell holds their atlases, unless it is still to be read, or was damaged.
  @override
  List<LiveLayer> get liveLayers =>
      whole.liveLayers.isEmpty || _cells[const CellKey(parallaxPlane, 0, 0)]?.objects == null
      ? const []
      : whole.liveLayers;

  /// The entities that a game has dismissed, or whose components it has removed.
  Iterable<int> get absentIds => _state.dismissed.followedBy(_removed);

  /// Whether an entity is on the map, awake or not.
  bool isThere(MapEntity entity) =>
      shows(entity.switchLayer) && !_state.dismissed.contains(entity.id) && !_removed.contains(entity.id);

  @override
  Iterable<Cell> cellsIn(int plane, Box view) {
    final range = manifest.cellsRound(plane, view, 0);
    return range.count <= _cells.length
        ? [for (final key in range.keys) ?_cells[key]]
        : ([..._cells.values.where((cell) => range.contains(cell.key))]..sort(
            (a, b) => a.key.column != b.key.column ? a.key.column - b.key.column : a.key.row - b.key.row,
          ));
  }

  @override
  bool showsPlane(int plane) => shows(manifest.planes[plane].switchLayer);
  @override
  Vec shiftOf(DrawStyle style, Box view) => style.shiftIn(view);

  /// Takes its switches, dismissals and tiles from [state], and keeps them there from now on.
  set state(MapState state) {
    detachState();
    whole
      ..changes = state.tiles()
      ..onSwitched();
    _state = state..tiles = _changedTiles;
    _fading.clear();
    _objectsAreStale = true;
  }

  /// Leaves the tiles in the state as they are now, so that it does not keep this map in memory.
  void detachState() {
    if (_state.tiles != _changedTiles) return;
    final changes = whole.changes;
    _state.tiles = _constantly(changes);
  }

  List<TileChange> _changedTiles() => whole.changes;
  static T Function() _constantly<T>(T value) =>
      () => value;

  void wake(Cell cell) {
    _cells[cell.key] = cell;
    _objectsAreStale |= cell.key.plane < 0;
  }

  /// Wakes only these walls of a cell, in place of those of the last call.
  void wakeAlone(CellKey key, List<MapWall> walls) {
    walls.isEmpty ? _loneWalls.remove(key) : _loneWalls[key] = walls;
    _objectsAreStale = true;
  }

  /// Puts these cells to sleep and frees their textures.
  void sleep(List<CellKey> keys) {
    for (final key in keys) {
      _objectsAreStale |= key.plane < 0;
      _cells.remove(key)!.dispose();
    }
    // Now, or an entity whose cell is read again would keep the atlas that was just freed.
    if (keys.isNotEmpty) _refreshObjects();
  }

  /// Switches all the separate layers of this name or path.
  void switchLayer(String name, {required bool on}) {
    for (final layer in _separateLayers(name).where((layer) => _isOn(layer) != on)) {
      _state.switches[layer.path] = on;
      whole.onSwitched();
      _objectsAreStale = true;
    }
  }

  bool isLayerOn(String name) => _separateLayers(name).any(_isOn);

  /// Whether the layer of this index is on, and each group round it. Null stands for no layer.
  bool shows(int? switchLayer) => switchLayer == null || manifest.layers[switchLayer].lineage.every(_isOn);

  /// A fade that is already under way to that opacity goes on as it was.
  void fadeLayer(String name, {required double to, required double seconds}) {
    if (!(to >= 0 && to <= 1)) throw ArgumentError.value(to, 'to', 'Must be from 0 to 1');
    final layers = [..._separateLayers(name).where((layer) => (_state.opacities[layer.path] ?? 1) != to)];
    for (final layer in layers) {
      final opacity = _opacity(layer);
      _fading.remove(layer);
      if (seconds > 0) _fading[layer] = (opacity: opacity, rate: (to - opacity).abs() / seconds);
    }
    _state.opacities.addAll({for (final layer in layers) layer.path: to});
  }

  void advanceFades(double seconds) {
    if (_fading.isEmpty) return;
    _fading
      ..updateAll((layer, fade) {
        final (goal, step) = (_state.opacities[layer.path]!, fade.rate * seconds);
        final opacity = fade.opacity < goal ? min(fade.opacity + step, goal) : max(fade.opacity - step, goal);
        return (opacity: opacity, rate: fade.rate);
      })
      ..removeWhere((layer, fade) => fade.opacity == _state.opacities[layer.path]);
  }

  /// The opacity of the layer of this index, times that of each group round it.
  @override
  double opacityOf(int? switchLayer) => switchLayer == null
      ? 1
      : manifest.layers[switchLayer].lineage.fold(1, (product, layer) => product * _opacity(layer));

  /// Keeps an entity asleep, with its sprite and its walls, or lets it wake again.
  void setDismissed(int id, {required bool dismissed}) {
    _objectsAreStale |= dismissed ? _state.dismissed.add(id) : _state.dismissed.remove(id);
  }

  /// Takes away an entity's sprite and walls while it stays awake, or gives them back.
  void setRemoved(int id, {required bool removed}) {
    _objectsAreStale |= removed ? _removed.add(id) : _removed.remove(id);
  }

  bool _isOn(MapLayer layer) => layer.startsOn == null || (_state.switches[layer.path] ?? layer.startsOn!);
  double _opacity(MapLayer layer) => _fading[layer]?.opacity ?? _state.opacities[layer.path] ?? 1;

  Iterable<MapLayer> _separateLayers(String name) {
    final layers = manifest.layers.where((layer) => layer.startsOn != null && layer.isNamed(name));
    if (layers.isNotEmpty) return layers;
    throw ArgumentError('The map has no separate layer "$name". Bake it with `--separate-layer "$name"`.');
  }

  void _refreshObjects() {
    for (final area in whole.changedAreas) {
      for (final cell in cellsIn(objectPlane, area)) {
        cell.liveShapes = null;
        _objectsAreStale = true;
      }
    }
    whole.changedAreas.clear();
    if (_objectsAreStale) _objects = _gatherObjects();
    _objectsAreStale = false;
  }

  Iterable<CellObjects> _objectsOf(Cell cell) => [
    ?cell.objects,
    if (cell.key.plane == objectPlane && whole.liveLayers.isNotEmpty)
      cell.liveShapes ??= whole.shapesIn(manifest.ownedBy(cell.key)),
  ];

  AwakeObjects _gatherObjects() {
    final gathered = AwakeObjects._();
    gathered.walls.addAll(
      _loneWalls.values.expand((walls) => walls).where((wall) => shows(wall.switchLayer)),
    );
    for (final cell in _cells.values.where((cell) => cell.key.plane < 0).expand(_objectsOf)) {
      for (final wall in cell.walls) {
        if (shows(wall.switchLayer)) gathered.walls.add(wall);
      }
      for (final zone in cell.zones) {
        if (shows(zone.switchLayer)) gathered.zones.add(zone);
      }
      for (final tile in cell.sortedTiles) {
        if (shows(tile.switchLayer)) gathered.sortedTiles.add(tile);
      }
      for (final entity in cell.entities) {
        if (!shows(entity.switchLayer) || _state.dismissed.contains(entity.id)) continue;
        // Each cell under an entity lists it. The copy that woke first stays the one.
        gathered.entities[entity.id] ??= _objects.entities[entity.id] ?? entity;
      }
    }
    for (final entity in gathered.entities.values.where((entity) => !_removed.contains(entity.id))) {
      gathered.walls.addAll(entity.walls);
      if (entity.isDrawn) gathered.drawnEntities.add(entity);
    }
    return gathered;
  }
}

/// The objects of all awake cells.
class AwakeObjects {
  AwakeObjects._();

  /// By id.
  final entities = <int, MapEntity>{};

  /// The tile objects and text objects, hidden or not.
  final drawnEntities = <MapEntity>[];

  /// With those of tile objects.
  final walls = <MapWall>[];
  final zones = <MapZone>[];

  /// A tile is here once for each cell that it overlaps.
  final sortedTiles = <MapSprite>[];
}
