import 'dart:typed_data';

import 'errors.dart';
import 'geometry.dart';
import 'live_layers.dart';
import 'manifest.dart';
import 'objects.dart';
import 'pack.dart';
import 'saved_tiles.dart';
import 'tile_grid.dart';
import 'tiles.dart';
import 'walk_grid.dart';
import 'wall_file.dart';
import 'wall_joiner.dart';

/// The side of the chunks in which Tiled stores an infinite map.
const _tiledChunk = 16;

/// What answers for all of a map at once, whichever cells are awake: its grids and its live layers.
/// All positions are in pixels.
class WholeMap {
  /// Throws a [CellbakeException].
  WholeMap(this._pack, this._isOn, void Function(Object, StackTrace) onFault) {
    void report(FormatException fault) => onFault(_damage(fault), StackTrace.current);
    try {
      for (final (index, json) in _manifest.liveLayers.indexed) {
        liveLayers.add(LiveLayer(json, index, _manifest, _pack.wholeMapFiles, report));
      }
    } on FormatException catch (fault) {
      throw _damage(fault);
    }
  }

  final Pack _pack;
  final bool Function(int? switchLayer) _isOn;
  final liveLayers = <LiveLayer>[];
  final _liveByName = <String, List<LiveLayer>>{};
  late final _walls = WallFile(_pack.wholeMapFiles['all.walls'] ?? Uint8List(0));
  WalkGrid? _walkGrid;

  /// Restored changes that do not fit this bake. They are saved again, since a later one may have their layer.
  var _misfits = <TileChange>[];

  /// Where walls or zones of live tiles have changed since the caller last cleared this.
  final changedAreas = <Box>[];

  Box? _changedPictures;

  Manifest get _manifest => _pack.manifest;

  TileGrid get grid =>
      _manifest.grid ??
      (throw CellbakeException(
        _pack.asset,
        'an earlier cellbake made this pack, with no grid of tiles. Bake it again.',
      ));
  WalkGrid get walkGrid => _walkGrid ??= WalkGrid(grid, _groundIn, _forEachEdgeNear, _isOn);

  /// Round all the live tiles that have changed since the last call.
  Box? takeChangedPictures() {
    final area = _changedPictures;
    _changedPictures = null;
    return area;
  }

  void onSwitched() => _walkGrid?.forgetSwitched();

  MapTile? tileAt(String layer, Place place) {
    final live = _layerAt(layer, place), number = live?.numberAt(place) ?? 0;
    return number == 0 ? null : live!.stock[number - 1].tile;
  }

  void setTile(String layer, Place place, TileId? tile) {
    final live =
        _layerAt(layer, place) ?? (throw ArgumentError('Place $place is not on the map of layer "$layer".'));
    if (!_set(live, place, tile)) {
      throw ArgumentError(
        'Layer "$layer" cannot have the tile $tile. Place it on that layer once in Tiled, and bake again.',
      );
    }
  }

  List<TileChange> get changes => [..._misfits, ...changesOf(liveLayers)];

  /// Makes the live layers the baked ones with these changes.
  set changes(List<TileChange> changes) {
    for (final live in liveLayers) {
      ({...live.changes}).forEach((place, baked) => _setNumber(live, place, baked));
    }
    _misfits = [];
    for (final change in changes) {
      final namesakes = liveLayers.where(
        (live) => live.layer.path == change.path && live.holds(change.place),
      );
      final live = namesakes.elementAtOrNull(change.earlier);
      if (live == null || !_set(live, change.place, change.tile)) _misfits.add(change);
    }
  }

  /// The walls and zones that live tiles make in one object cell, in the game's units.
  CellObjects shapesIn(Box cell) {
    final (objects, scale) = (CellObjects.ofEntities(const []), 1 / _manifest.pixelsPerUnit);
    for (final switchLayer in {for (final live in liveLayers) live.switchLayer}) {
      final (joiners, zones) = (<Object, WallJoiner>{}, <Object, MapZone>{});
      var minEdge = 0.0;
      for (final live in liveLayers.where(
        (live) => live.switchLayer == switchLayer && live.shapeReach != null,
      )) {
        minEdge = live.minEdge;
        final touching = centersReaching(cell, live.shapeReach!);
        live.forEachTileIn(centersReaching(cell, _bearingOf(live)), (_, center, tile, _) {
          for (final (:kind, :points) in tile.colliders) {
            (joiners[kind.meaning] ??= WallJoiner(kind)).add(kind, points, center);
          }
          for (final (:kind, :rings) in touching.containsPoint(center) ? tile.zones : const <TileZone>[]) {
            (zones[kind.label] ??= kind.withNoRings(
              switchLayer,
            )).rings.addAll(rings.map((ring) => [for (final point in ring) (point + center) * scale]));
          }
        });
      }
      objects.zones.addAll(zones.values);
      for (final joiner in joiners.values) {
        objects.walls.addAll(
          joiner.wallsIn(cell, minEdge, pixelsPerUnit: _manifest.pixelsPerUnit, switchLayer: switchLayer),
        );
      }
    }
    return objects;
  }

  /// How far a tile bears on the walls of a cell. An edge in the cell ends at most one tile's span away,
  /// and the edge after it gives a ghost vertex.
  Box _bearingOf(LiveLayer live) =>
      live.shapeReach!.grown(Vec(live.shapeReach!.width, live.shapeReach!.height) * 1.5);

  LiveLayer? _layerAt(String name, Place place) {
    final layers = _liveByName[name] ??= [...liveLayers.where((live) => live.layer.isNamed(name))];
    if (layers.isEmpty) {
      throw ArgumentError('The map has no live layer "$name". Bake it with `--live-layer "$name"`.');
    }
    return layers.where((live) => live.holds(place)).firstOrNull;
  }

  bool _set(LiveLayer live, Place place, TileId? tile) {
    final number = tile == null ? 0 : live.numberOf(tile);
    if (tile != null && number == 0) return false;
    _setNumber(live, place, number);
    return true;
  }

  void _setNumber(LiveLayer live, Place place, int number) {
    final tiles = [
      for (final one in [live.numberAt(place), number])
        if (one != 0) live.stock[one - 1],
    ];
    if (!live.setNumber(place, number)) return;
    // A tile is drawn from the nearest whole pixel.
    if (live.pictureReach?.shifted(grid.centerOf(place)).grown(const Vec(1, 1)) case final area?) {
      _changedPictures = _changedPictures?.boundingBox(area) ?? area;
    }
    if (live.isInfinite) _walkGrid?.forgetRound(Places.square(place, 1).grown(_tiledChunk));
    if (tiles.every((tile) => tile.colliders.isEmpty && tile.zones.isEmpty)) return;
    changedAreas.add(_bearingOf(live).shifted(grid.centerOf(place)));
    _walkGrid?.forgetRound(grid.placesUnder(live.shapeReach!.shifted(grid.centerOf(place))));
  }

  /// An infinite map grows as a game sets tiles beyond it.
  List<Places> _groundIn(Places area) {
    final ground = grid.groundIn(area);
    int chunkOf(int index) => floorDiv(index, _tiledChunk);
    final chunks = Places(
      chunkOf(area.left),
      chunkOf(area.top),
      chunkOf(area.right - 1) + 1,
      chunkOf(area.bottom - 1) + 1,
    );
    for (final live in liveLayers.where((live) => live.isInfinite)) {
      chunks.forEach((chunk) {
        final places = Places.square(chunk, _tiledChunk);
        var hasTile = false;
        places.forEach((place) => hasTile = hasTile || live.numberAt(place) != 0);
        if (hasTile) ground.add(places);
      });
    }
    return ground;
  }

  void _forEachEdgeNear(Box area, void Function(RingEdge edge) visit) {
    try {
      _walls.forEachEdgeNear(area, (edge) {
        _manifest.checkSwitch(edge.switchLayer);
        visit(edge);
      });
    } on FormatException catch (fault) {
      throw _damage(fault);
    }
    for (final live in liveLayers.where((live) => live.shapeReach != null)) {
      live.forEachTileIn(centersReaching(area, live.shapeReach!), (_, center, tile, _) {
        for (final (:kind, :points) in tile.colliders) {
          for (var i = kind.isClosed ? 0 : 1; i < points.length; i++) {
            final (from, to) = (points[(i - 1) % points.length] + center, points[i] + center);
            visit((
              from: from,
              to: to,
              isWall: true,
              solids: kind.isClosed ? 1 : 0,
              switchLayer: live.switchLayer,
            ));
          }
        }
      });
    }
  }

  CellbakeException _damage(FormatException fault) => CellbakeException.damaged(_pack.asset, fault.message);
}
