import 'dart:async';
import 'dart:math';
import 'dart:ui';

import 'package:flame/components.dart';
import 'package:flame/effects.dart' show ReadOnlyPositionProvider;
import 'package:flame/extensions.dart';
import 'package:flame/flame.dart';
import 'package:flutter/foundation.dart' show FlutterError, FlutterErrorDetails, kDebugMode;
import 'package:flutter/services.dart' show AssetBundle;

import '../core/awake_map.dart';
import '../core/draw_list.dart';
import '../core/geometry.dart';
import '../core/live_layers.dart';
import '../core/manifest.dart';
import '../core/objects.dart';
import '../core/pack.dart';
import '../core/paths.dart';
import '../core/properties.dart';
import '../core/queries.dart';
import '../core/residents.dart';
import '../core/running_map.dart';
import '../core/sight.dart';
import '../core/slide.dart';
import '../core/state.dart';
import '../core/streamer.dart';
import '../core/tile_grid.dart';
import '../core/tiles.dart';
import 'conversions.dart';
import 'debug_view.dart';
import 'entity_component.dart';
import 'pack_asset.dart';
import 'painter.dart';
import 'views.dart';
import 'wall_component.dart';

part 'map_queries.dart';

/// For an actor that is not sorted by its bottom edge.
abstract interface class HasFoot {
  /// The actor is drawn over all whose foot is higher up in the map.
  double get footY;
}

/// A baked map, streamed round the cameras that look at it.
///
/// ```dart
/// final map = await CellbakeComponent.load('island.cellpack');
/// world.add(map..add(player));
/// await map.loaded;
/// ```
///
/// Its children are the actors. They are drawn between the down and the high planes, sorted by their feet
/// among the map's sprites. All positions are in this component's own coordinates, which are Tiled's
/// pixels divided by [pixelsPerUnit].
class CellbakeComponent extends PositionComponent with MapQueries {
  CellbakeComponent._(
    String fileName,
    Pack pack,
    Future<Pack> Function(String fileName) open,
    CellbakeState state,
    this._walls, {
    required this.builders,
    required this.reach,
    required this.reduces,
    required this.leastZoom,
    required this.filterQuality,
    required this.actorOrder,
    super.priority,
    super.key,
  }) {
    _running = RunningMap(
      fileName,
      pack,
      state,
      open: open,
      upload: uploadToFlutter,
      reach: reach,
      onFault: _report,
      onNewMap: _onNewMap,
    )..actors = _placesOfOwnActors;
    add(_walls);
    _onNewMap();
  }

  /// Opens the asset `'$prefix$fileName'`, or throws a `CellbakeException`.
  ///
  /// Without a [wallBuilder], each wall is a [WallComponent] if the game has collision detection.
  static Future<CellbakeComponent> load(
    String fileName, {
    String prefix = 'assets/maps/',
    Map<String, EntityBuilder> builders = const {},
    WallBuilder? wallBuilder,
    double pixelsPerUnit = 1,
    double reach = 1,
    bool reduces = true,
    double? leastZoom,
    FilterQuality filterQuality = FilterQuality.none,
    ActorOrder actorOrder = ActorOrder.feet,
    CellbakeState? state,
    AssetBundle? bundle,
    String? package,
    int? priority,
    ComponentKey? key,
  }) async {
    if (!(pixelsPerUnit > 0)) throw ArgumentError.value(pixelsPerUnit, 'pixelsPerUnit', 'Must be above 0');
    if (!(reach >= 0)) throw ArgumentError.value(reach, 'reach', 'Must not be negative');
    if (!((leastZoom ?? 1) > 0)) throw ArgumentError.value(leastZoom, 'leastZoom', 'Must be above 0');
    final folder = package == null ? prefix : 'packages/$package/$prefix';
    Future<Pack> open(String name) =>
        openPackAsset(bundle ?? Flame.bundle, '$folder$name', pixelsPerUnit: pixelsPerUnit);
    return CellbakeComponent._(
      fileName,
      await open(fileName),
      open,
      state ?? CellbakeState(),
      Walls(wallBuilder),
      builders: {...builders},
      actorOrder: actorOrder,
      reach: reach,
      reduces: reduces,
      leastZoom: leastZoom,
      filterQuality: filterQuality,
      priority: priority,
      key: key,
    );
  }

  /// By an entity's name, else by its class, else under `'*'`.
  final Map<String, EntityBuilder> builders;

  /// How far round a camera's view cells are loaded, in cells.
  final double reach;

  /// Whether a camera that shows the map at less than half its size gets a reduced, still picture.
  /// It then wakes only the objects round what it follows, and round the actors if it is the only camera.
  bool reduces;

  /// How far the game's cameras can zoom out. A picture is kept ready for that, so that no hole shows on the way.
  double? leastZoom;

  /// Gives further areas whose walls, zones and entities are awake. It is asked in every frame.
  Iterable<Rect> Function()? alsoAwake;

  /// [FilterQuality.none] keeps pixel art sharp. For any other, bake with `--bleed 1`.
  FilterQuality filterQuality;

  ActorOrder actorOrder;

  /// The clock of all the map's animations, in seconds.
  double time = 0;

  /// Fills the view under the map. It starts as the map's colour in Tiled.
  Color? backgroundColor;

  late final RunningMap _running;
  final Walls _walls;
  Residents<Component>? _residents;
  AwakeObjects? _objectsOfWalls;
  Color? _backgroundInTiled;

  /// Those that drew the last frame, and those that have drawn this one so far.
  var _drawnBy = <CameraComponent>{}, _drawingBy = <CameraComponent>{};
  final _actorsToDraw = <Component>[];
  var _toScreen = Matrix4.identity();

  Streamer get _streamer => _running.streamer;
  @override
  AwakeMap get _map => _running.map;
  Manifest get _manifest => _map.manifest;
  @override
  int get _milliseconds => (time * 1000 + 1e-6).floor();

  /// The pack that is being played.
  String get fileName => _running.fileName;

  /// What the game has changed in each map that it has been to. Set it to restore a saved game.
  CellbakeState get state => _running.state;
  set state(CellbakeState state) => _running.state = state;

  @override
  double get pixelsPerUnit => _manifest.pixelsPerUnit;

  /// The map's rectangle. That of an infinite map or a world may not start at zero.
  Rect get bounds => _manifest.mapBounds.toRect();
  String get className => _manifest.className;
  Properties get properties => _manifest.properties;

  /// Every layer and group, in Tiled's order.
  List<MapLayer> get layers => _manifest.layers;

  /// Every entity of the map, awake or not.
  List<EntityEntry> get index => _manifest.entities;

  /// The first entity of this name, awake or not.
  EntityEntry? findEntity(String name) => index.where((entry) => entry.name == name).firstOrNull;

  /// The entity that a property of type `object` points at, awake or not.
  EntityEntry? findEntityById(int id) => index.where((entry) => entry.id == id).firstOrNull;

  /// The entities that are awake.
  Iterable<MapEntity> get entities => _map.objects.entities.values;

  /// Whole entities, awake or not: all of them, or those with this name, class and layer.
  Future<List<MapEntity>> readEntities({String? name, String? className, String? layer}) async {
    final entities = await _streamer.readEntities(
      (entry) => entry.name == (name ?? entry.name) && entry.className == (className ?? entry.className),
    );
    return [...entities.where((entity) => entity.layer == (layer ?? entity.layer))];
  }

  /// Puts an entity to sleep, with its sprite and its walls, until [restoreEntity].
  void dismissEntity(int id) => _map.setDismissed(id, dismissed: true);
  void restoreEntity(int id) => _map.setDismissed(id, dismissed: false);

  /// Switches the pictures, walls, zones and entities of the `--separate-layer`s of this name or path.
  void switchLayer(String name, {required bool on}) => _map.switchLayer(name, on: on);
  bool isLayerOn(String name) => _map.isLayerOn(name);

  /// Changes the opacity of a `--separate-layer`'s pictures. Its walls, zones and entities stay.
  void fadeLayer(String name, {required double to, double seconds = 0.25}) =>
      _map.fadeLayer(name, to: to, seconds: seconds);

  /// Whether the walls and zones under [area] are awake. Hold a fast or far body still until they are.
  bool hasObjectsUnder(Rect area) => _streamer.hasObjectsUnder(_inPixels(area));

  /// Completes when all that the camera would see round [center] is awake: await it before a teleport.
  ///
  /// The place stays awake until a camera gets there, or until the next call.
  Future<void> prepare(Vector2 center) async {
    await _running.load(_sightsRound(center), holdUntilSeen: vecOf(center) * pixelsPerUnit);
    _spawn();
  }

  /// Goes over to another pack of the same folder, and keeps the actors and the builders.
  ///
  /// The old map plays on until the new one is ready round its entity named [spawn], which is returned:
  /// move the player there at once. Without a [spawn], it is made ready where the camera is.
  /// After an error the old map stays. A call returns null if the same change is already under way,
  /// or if a call for another map or a removal overtakes it.
  Future<EntityEntry?> changeMap(String fileName, {String? spawn}) =>
      _running.change(fileName, spawn, _sights());

  /// Goes over to the pack as it is now, if it was baked again. A hot reload calls this.
  Future<void> reload() => _running.reload(_sights());

  /// Frees the images of a map whose world has left the game for good. Removing the map itself does so too.
  void dispose() => _running.leave(mayReturn: false);

  @override
  void onHotReload() {
    super.onHotReload();
    unawaited(reload().catchError(_report));
  }

  @override
  Future<void> onLoad() async {
    // Flame would load them only once the map is mounted, and a camera that follows one cannot wait.
    final bodies = [...children.where(isBody)];
    for (final body in bodies.where((body) => !body.isLoaded && !body.isLoading)) {
      add(body);
    }
    // A game often aims its camera just after it has added the map.
    await Future.wait([Future<void>.delayed(Duration.zero), for (final body in bodies) body.loaded]);
    if (!isInGame(this)) return;
    final areFalling = bodies.isNotEmpty && (findParent<World>()?.isMounted ?? false);
    final sights = [..._sights(), ...likelyTargets(this, camerasOn(this)).expand(_sightsRound)];
    final pacer = _streamer.pack.pacer..isAtStart = true;
    await _running.load(sights, isGuess: true, onlyObjects: areFalling);
    pacer.isAtStart = false;
    // What is removed while it loads gets no call of onRemove.
    if (!isInGame(this)) _running.leave(mayReturn: parent != null);
  }

  @override
  void onMount() {
    super.onMount();
    if (_running.enter()) {
      // Forge2D has destroyed their bodies.
      _residents!.clear(isBody);
      // A hot reload does not reach a world that is out of the game.
      if (kDebugMode) unawaited(reload().catchError(_report));
    }
    _spawn(isMounting: true);
  }

  @override
  void update(double dt) {
    time += dt;
    _drawnBy = _drawingBy;
    _drawingBy = {};
    final sights = _streamer.pack.pacer.play(_sights);
    _running.update(sights, dt, _spawn, areas: [...?alsoAwake?.call().map(_inPixels)]);
  }

  @override
  void onRemove() {
    _running.leave(mayReturn: !isRemoving);
    super.onRemove();
  }

  /// Only collects the actors, which [afterChildrenRendered] draws among the map's own pictures.
  @override
  void renderChild(Canvas canvas, Component child) => _actorsToDraw.add(child);

  @override
  void afterChildrenRendered(Canvas canvas) => _streamer.pack.pacer.play(() => _draw(canvas));

  void _draw(Canvas canvas) {
    final actors = [..._actorsToDraw.map(_actorOf)];
    _actorsToDraw.clear();
    final camera = CameraComponent.currentCameras.lastOrNull;
    if (camera != null) _drawingBy.add(camera);
    _toScreen = screenTransformOf(findRootGame());
    final sight = _sightOf(camera);
    if (!_running.isShownIn(sight)) return;
    final list = _running.drawListFor(sight, _milliseconds, isTaken: _residents!.isTaken);
    final painter = Painter(canvas, _toScreen, _manifest, filterQuality, view: sight.view);
    for (final (:drawing, :actor) in stepsOf(list, actors, actorOrder)) {
      if (actor == null) {
        painter.draw(drawing!);
        continue;
      }
      painter.releaseCanvas();
      final shift = (drawing?.shift ?? const Vec(0, 0)) * (1 / pixelsPerUnit);
      if (shift != const Vec(0, 0)) canvas.translate(shift.x, shift.y);
      super.renderChild(canvas, actor);
      if (shift != const Vec(0, 0)) canvas.translate(-shift.x, -shift.y);
    }
    painter.releaseCanvas();
  }

  @override
  void render(Canvas canvas) {
    if (backgroundColor case final color?) {
      canvas.drawRect(
        viewOf(CameraComponent.currentCameras.lastOrNull, this).inflate(1),
        Paint()..color = color,
      );
    }
  }

  @override
  void renderDebugMode(Canvas canvas) => drawDebugView(canvas, _map);

  /// Draws an entity's sprite or text with the top-left of its box at the origin, if the entity is awake.
  void renderEntity(Canvas canvas, MapEntity entity, Paint paint) {
    final awake = _map.objects.entities[entity.id];
    if (awake == null || awake.box != entity.box) return;
    Painter(canvas, _toScreen, _manifest, filterQuality, origin: awake.box.topLeft * pixelsPerUnit)
      ..draw(drawingOf(_map, awake, _milliseconds), paint)
      ..releaseCanvas();
  }

  static void _report(Object fault, StackTrace stackTrace) => FlutterError.reportError(
    FlutterErrorDetails(exception: fault, stack: stackTrace, library: 'flame_cellbake'),
  );

  void _onNewMap({bool isReload = false}) {
    _residents?.clear();
    _residents = Residents(_streamer, ComponentHost(this));
    size = bounds.size.toVector2();
    final background = _manifest.background == null ? null : Color(_manifest.background!);
    if (!isReload || backgroundColor == _backgroundInTiled) backgroundColor = background;
    _backgroundInTiled = background;
    _spawn();
  }

  void _spawn({bool isMounting = false}) {
    if (!isMounted && !isMounting) return;
    _residents!.update();
    if (_map.objects != _objectsOfWalls) _walls.follow((_objectsOfWalls = _map.objects).walls);
    _residents!.movedWalls
      ..forEach(_walls.move)
      ..clear();
  }

  Actor<Component> _actorOf(Component actor) {
    final foot = switch (actor) {
      HasFoot(:final footY) => footY,
      PositionComponent() => actor.toRect().bottom,
      ReadOnlyPositionProvider(:final position) => position.y,
      _ => double.infinity,
    };
    final entity = actor is EntityComponent && _residents!.componentOf(actor.entity) == actor
        ? actor.entity
        : null;
    return (component: actor, footY: foot * pixelsPerUnit, priority: actor.priority, entity: entity);
  }

  Iterable<Vec> _placesOfOwnActors() {
    final built = _residents!.components;
    final positions = children
        .where((child) => !built.contains(child))
        .map((child) => positionIn(this, child));
    return positions.nonNulls.map((position) => vecOf(position) * pixelsPerUnit);
  }

  Box _inPixels(Rect area) => boxOf(area).scaled(pixelsPerUnit);

  List<Sight> _sights() {
    if (!isInGame(this)) return const [];
    _toScreen = screenTransformOf(findRootGame());
    final cameras = {
      if (findParent<World>() == null) null,
      ...camerasOn(this),
      ..._drawnBy.where((camera) => camera.isMounted),
    };
    return [...cameras.map(_sightOf)];
  }

  Sight _sightOf(CameraComponent? camera) {
    final view = _inPixels(viewOf(camera, this));
    if (!reduces) return Sight(view, camera: camera);
    final density = sqrt(pow(_toScreen[0], 2) + pow(_toScreen[1], 2));
    final scale = zoomOf(camera, this) * density / pixelsPerUnit;
    final target = camera == null ? null : followedBy(camera).map((it) => positionIn(this, it)).firstOrNull;
    return Sight(
      view,
      scale: scale,
      leastScale: camera == null || leastZoom == null ? null : scale * leastZoom! / camera.viewfinder.zoom,
      target: target == null ? null : vecOf(target) * pixelsPerUnit,
      camera: camera,
    );
  }

  /// Before there is a camera, the best guess is one screen pixel for each of the map's.
  List<Sight> _sightsRound(Vector2 center) {
    final sights = _sights(), canvas = Sight(boxOf(findGame()?.canvasSize.toRect() ?? Rect.zero));
    return RunningMap.sightsRound(
      vecOf(center) * pixelsPerUnit,
      sights.isEmpty ? [canvas] : sights,
      _manifest,
    );
  }
}
