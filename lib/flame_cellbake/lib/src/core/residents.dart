import 'cells.dart';
import 'geometry.dart';
import 'objects.dart';
import 'streamer.dart';

/// The game's side of the components that stand for entities. Positions are in the game's units.
abstract interface class EntityHost<C> {
  bool hasBuilder(MapEntity entity);

  /// Makes the component and adds it to the game, or gives null.
  C? build(MapEntity entity);
  void remove(C component);
  bool wasRemoved(C component);

  /// Null while it has none.
  Vec? positionOf(C component);

  /// Whether the entity's sprite and walls go where the component goes.
  bool carriesEntity(C component);

  /// How a component that carries its entity has moved.
  Pose poseOf(C component);
}

class _Resident<C> {
  _Resident(this.entity, this.home);

  final MapEntity entity;

  /// The object cells that list it.
  final CellRange home;

  /// The object cells whose walls it may soon touch.
  CellRange? floor;
  var isBuilt = false;
  C? component;
  Vec? start;

  /// Where it is, once it has moved.
  CellRange? abroad;
}

/// Decides when the component of an entity comes and goes.
///
/// It comes when a view nears the entity's place and the walls round that are awake. It goes when both that
/// place and the component itself are far from every view. Until then it has walls round it, wherever it roams.
class Residents<C extends Object> {
  Residents(this._streamer, this._host) {
    _streamer.patches.takenIds = () => _residents.keys.where(isTaken).map((entity) => entity.id);
  }

  final Streamer _streamer;
  final EntityHost<C> _host;
  final _residents = <MapEntity, _Resident<C>>{};

  /// Those of the awake entities that have a builder, and the objects that they were taken from.
  var _candidates = <_Resident<C>>[];
  Object? _candidatesFrom;
  var _floorsAreStale = false;

  /// The walls that have moved since the caller last cleared this.
  final movedWalls = <MapWall>{};

  C? componentOf(MapEntity entity) => _residents[entity]?.component;

  Set<C> get components => {for (final resident in _residents.values) ?resident.component};

  /// Whether the map leaves the entity's sprite or text to its component. A game that makes any component
  /// for a text draws that text itself.
  bool isTaken(MapEntity entity) {
    final component = componentOf(entity);
    return component != null && (entity.text != null || _host.carriesEntity(component));
  }

  void update() {
    final objects = _streamer.map.objects;
    if (objects != _candidatesFrom) {
      _candidatesFrom = objects;
      _candidates = [
        for (final entity in objects.entities.values.where(_host.hasBuilder))
          _residents[entity] ?? _Resident(entity, _cellsRound(entity.box, 0)),
      ];
      _evict((resident) => objects.entities[resident.entity.id] != resident.entity);
    }
    _residents.values.forEach(_track);
    _evict((resident) => !_isNear(resident, _streamer.keeps));
    for (final resident in _candidates) {
      if (!_residents.containsKey(resident.entity)) {
        if (!_isNear(resident, _streamer.wants)) continue;
        _residents[resident.entity] = resident;
        _setFloor(resident, resident.entity.box);
        _floorsAreStale = true;
      }
      if (!resident.isBuilt) _buildOnFloor(resident);
    }
    if (_floorsAreStale) _streamer.pin(_residents.values.expand(_cellsNeededBy));
    _floorsAreStale = false;
  }

  /// Takes away the components that pass [test], or all. They are built again if their entities are near.
  void clear([bool Function(C component)? test]) =>
      _evict((resident) => test == null || (resident.component != null && test(resident.component!)));

  bool _isNear(_Resident<C> resident, bool Function(CellRange cells) isNear) =>
      resident.entity.drawKey.style.hasParallax ||
      isNear(resident.home) ||
      (resident.abroad != null && isNear(resident.abroad!));

  Iterable<CellKey> _cellsNeededBy(_Resident<C> resident) => [
    ...?resident.floor?.keys,
    // Its sprite lives in a cell that lists it.
    if (resident.abroad != null) ...resident.home.keys,
  ];

  void _buildOnFloor(_Resident<C> resident) {
    if (resident.floor case final floor? when !_streamer.hasRead(floor)) return;
    resident.isBuilt = true;
    resident.component = _host.build(resident.entity);
    resident.component == null ? _setFloor(resident, null) : _track(resident);
  }

  void _track(_Resident<C> resident) {
    final component = resident.component;
    if (component == null) return;
    if (_host.wasRemoved(component)) {
      if (_host.carriesEntity(component)) _streamer.map.setRemoved(resident.entity.id, removed: true);
      resident.component = resident.abroad = null;
      return _setFloor(resident, null);
    }
    if (resident.entity.walls.isNotEmpty && _host.carriesEntity(component)) {
      _moveWalls(resident.entity, _host.poseOf(component));
    }
    final position = _host.positionOf(component);
    resident.start ??= position;
    if (position == null || (resident.abroad == null && position == resident.start)) return;
    if (!(position.x + position.y).isFinite) return;
    _floorsAreStale |= resident.abroad == null;
    resident.abroad = _cellsRound(Box.fromPoints(position, position), 0);
    _setFloor(resident, Box.fromPoints(position, position));
  }

  void _moveWalls(MapEntity entity, Pose pose) {
    for (final wall in entity.walls.where((wall) => wall.pose != pose)) {
      movedWalls.add(wall..moveTo(pose));
    }
  }

  /// What is larger than a cell is a region, which does not fall.
  void _setFloor(_Resident<C> resident, Box? box) {
    final manifest = _streamer.map.manifest;
    final most = manifest.objectCellSize * (1 / manifest.pixelsPerUnit);
    final floor = box == null || box.width > most.x || box.height > most.y ? null : _cellsRound(box, 1);
    _floorsAreStale |= floor != resident.floor;
    resident.floor = floor;
  }

  CellRange _cellsRound(Box box, double reach) {
    final manifest = _streamer.map.manifest;
    return manifest.cellsRound(objectPlane, box.scaled(manifest.pixelsPerUnit), reach);
  }

  void _evict(bool Function(_Resident<C> resident) test) {
    for (final resident in [..._residents.values.where(test)]) {
      _residents.remove(resident.entity);
      if (resident.component case final component?) _host.remove(component);
      _streamer.map.setRemoved(resident.entity.id, removed: false);
      _moveWalls(resident.entity, Pose.rest);
      resident
        ..isBuilt = false
        ..component = resident.start = resident.floor = resident.abroad = null;
      _floorsAreStale = true;
    }
  }
}
