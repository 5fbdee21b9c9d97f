import 'cells.dart';
import 'manifest.dart';
import 'objects.dart';

/// The part of a map that is awake and switched on: what a frame draws and collides with.
class AwakeMap {
  AwakeMap(this.manifest) : _layersOff = {...manifest.layers.where((layer) => layer.startsOn == false)};

  final Manifest manifest;
  final _cells = <CellKey, Cell>{};
  final Set<MapLayer> _layersOff;
  final _dismissed = <int>{};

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

  void wake(Cell cell) {
    _cells[cell.key] = cell;
    _objectsAreStale |= cell.objects != null;
  }

  /// Puts these cells to sleep and frees their textures.
  void sleep(List<CellKey> keys) {
    for (final key in keys) {
      _objectsAreStale |= _cells[key]!.objects != null;
      _cells.remove(key)!.dispose();
    }
    // Now, or an entity whose cell is read again would keep the atlas that was just freed.
    _refreshObjects();
  }

  /// Switches all the separate layers of this name.
  void switchLayer(String name, {required bool on}) {
    for (final layer in _separateLayers(name)) {
      _objectsAreStale |= on ? _layersOff.remove(layer) : _layersOff.add(layer);
    }
  }

  bool isLayerOn(String name) => !_layersOff.containsAll(_separateLayers(name));

  /// Whether the layer of this index is on, and each group round it. Null stands for no layer.
  bool shows(int? switchLayer) {
    for (
      var layer = switchLayer == null ? null : manifest.layers[switchLayer];
      layer != null;
      layer = layer.parent
    ) {
      if (_layersOff.contains(layer)) return false;
    }
    return true;
  }

  /// Keeps an entity asleep, with its sprite and its walls, or lets it wake again.
  void setDismissed(int id, {required bool dismissed}) {
    _objectsAreStale |= dismissed ? _dismissed.add(id) : _dismissed.remove(id);
  }

  Iterable<MapLayer> _separateLayers(String name) {
    final layers = manifest.layers.where((layer) => layer.name == name && layer.startsOn != null);
    if (layers.isNotEmpty) return layers;
    throw ArgumentError('The map has no separate layer "$name". Bake it with `--separate-layer "$name"`.');
  }

  void _refreshObjects() {
    if (_objectsAreStale) _objects = _gatherObjects();
    _objectsAreStale = false;
  }

  AwakeObjects _gatherObjects() {
    final gathered = AwakeObjects._();
    final sortedTiles = <(double, int), MapSprite>{};
    for (final cell in _cells.values.map((cell) => cell.objects).nonNulls) {
      gathered.walls.addAll(cell.walls.where((wall) => shows(wall.switchLayer)));
      gathered.zones.addAll(cell.zones.where((zone) => shows(zone.switchLayer)));
      for (final tile in cell.sortedTiles.where((tile) => shows(tile.switchLayer))) {
        sortedTiles[(tile.footY, tile.order)] = tile;
      }
      for (final entity in cell.entities) {
        if (!shows(entity.switchLayer) || _dismissed.contains(entity.id)) continue;
        // Each cell under an entity lists it. The copy that woke first stays the one.
        gathered.entities[entity.id] ??= _objects.entities[entity.id] ?? entity;
      }
    }
    gathered.sprites.addAll(sortedTiles.values);
    for (final entity in gathered.entities.values) {
      gathered.walls.addAll(entity.walls);
      if (entity.sprite case final sprite? when !entity.isHidden) gathered.sprites.add(sprite);
    }
    gathered.sprites.sort();
    return gathered;
  }
}

/// The objects of all awake cells, each once.
class AwakeObjects {
  AwakeObjects._();

  /// By id.
  final entities = <int, MapEntity>{};

  /// With those of tile objects.
  final walls = <MapWall>[];
  final zones = <MapZone>[];

  /// From back to front.
  final sprites = <MapSprite>[];
}
