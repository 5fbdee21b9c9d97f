import 'errors.dart';
import 'geometry.dart';
import 'json.dart';
import 'properties.dart';

const _largestBleed = 64, _largestCell = 16384;

/// What a pack tells before any cell is read.
///
/// What a game collides with is in the game's units. What is drawn, and the grids, are in the map's pixels.
class Manifest {
  Manifest(Json json, {required this.pixelsPerUnit})
    : cellSize = json.size('cell', most: _largestCell),
      objectCellSize = json.size('objectCell'),
      objectColumns = json.object('objectGrid').list('columns', length: 2),
      objectRows = json.object('objectGrid').list('rows', length: 2),
      bleed = json.get<num>('bleed').toDouble(),
      srcPrefix = json.get('srcPrefix'),
      pictureBounds = json.box('bounds'),
      mapBounds = json.box('mapBounds').scaled(1 / pixelsPerUnit),
      background = parseColor(json.get('background')),
      className = json.get('class'),
      properties = Properties.fromJson(json),
      planes = [...json.objects('planes').map(Plane._)],
      entities = [for (final entry in json.objects('entities')) EntityEntry._(entry, pixelsPerUnit)],
      blocks = json.has('blocks') ? BlockGrid._(json.object('blocks')) : null {
    for (final layer in json.objects('layers')) {
      layers.add(MapLayer._(layer, layers));
    }
    require(objectColumns[0] <= objectColumns[1] && objectRows[0] <= objectRows[1], 'it has no object grid');
    require(bleed >= 0 && bleed <= _largestBleed, '"bleed" is not valid');
    for (final plane in planes) {
      checkSwitch(plane.switchLayer);
    }
  }

  final double pixelsPerUnit;
  final Vec cellSize, objectCellSize;

  /// The first and the last of the object grid.
  final List<int> objectColumns, objectRows;

  /// The rim round each picture and frame.
  final double bleed;
  final String srcPrefix;
  final Box pictureBounds, mapBounds;

  /// 0xAARRGGBB.
  final int? background;
  final String className;
  final Properties properties;

  /// In draw order.
  final List<Plane> planes;
  final List<EntityEntry> entities;

  /// In Tiled's order, a group before its layers.
  final layers = <MapLayer>[];
  final BlockGrid? blocks;

  /// Gives back an index into [layers], or null.
  int? checkSwitch(int? layer) {
    require(layer == null || (layer >= 0 && layer < layers.length), 'a switch names no layer');
    return layer;
  }
}

/// Layers that were flattened into one picture.
class Plane {
  Plane._(Json json)
    : name = json.get('name'),
      isHigh = json.get<String>('side') == 'high',
      blend = json.get('blend'),
      parallax = json.vec('parallax'),
      parallaxOrigin = json.has('parallaxOrigin') ? json.vec('parallaxOrigin') : const Vec(0, 0),
      switchLayer = json.get('switch'),
      repeating = json.has('image') ? RepeatingImage._(json) : null;

  final String name;

  /// Whether it is drawn over the actors.
  final bool isHigh;

  /// Tiled's name for the blend mode.
  final String blend;
  final Vec parallax, parallaxOrigin;
  final int? switchLayer;

  /// Such a plane has no cells.
  final RepeatingImage? repeating;

  /// How far parallax moves the plane. It is in 256ths of a pixel, which add to a position without
  /// rounding, so that the cells still meet exactly.
  Vec shiftIn(Box view) {
    final from = view.center + parallaxOrigin;
    double snapped(double shift) => (shift * 256).roundToDouble() / 256;
    return Vec(snapped((1 - parallax.x) * from.x), snapped((1 - parallax.y) * from.y));
  }
}

class RepeatingImage {
  RepeatingImage._(Json json)
    : file = json.get('image'),
      offset = json.vec('offset'),
      size = json.size('size'),
      alongX = json.list<bool>('repeat', length: 2)[0],
      alongY = json.list<bool>('repeat', length: 2)[1];

  final String file;
  final Vec offset, size;
  final bool alongX, alongY;
}

/// The grid of blocks from which the cells' pictures are put together.
class BlockGrid {
  BlockGrid._(Json json) : size = json.size('size'), origin = json.vec('origin'), pages = json.list('pages');

  final Vec size, origin;

  /// How many blocks each page holds.
  final List<int> pages;
}

/// An entity as the map's index has it, whether it is awake or not.
class EntityEntry {
  EntityEntry._(Json json, double pixelsPerUnit)
    : id = json.get('id'),
      name = json.get('name'),
      className = json.get('class'),
      box = json.box('box').scaled(1 / pixelsPerUnit);

  final int id;
  final String name, className;
  final Box box;
}

/// A layer or a group of the Tiled map.
class MapLayer {
  MapLayer._(Json json, List<MapLayer> earlier)
    : name = json.get('name'),
      kind = json.get('kind'),
      className = json.get('class'),
      visible = json.get('visible'),
      properties = Properties.fromJson(json),
      startsOn = json.get('on'),
      parent = switch (json.get<int?>('parent')) {
        null => null,
        final index when index >= 0 && index < earlier.length => earlier[index],
        _ => throw const FormatException('a layer has no such parent'),
      };

  final String name, className;

  /// `tiles`, `objects`, `image` or `group`.
  final String kind;

  /// As it was saved in Tiled.
  final bool visible;
  final Properties properties;

  /// Null unless the layer was baked with `--separate-layer`.
  final bool? startsOn;
  final MapLayer? parent;
}
