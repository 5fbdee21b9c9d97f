import 'errors.dart';
import 'geometry.dart';
import 'json.dart';
import 'properties.dart';
import 'tile_grid.dart';
import 'tiles.dart';
import 'xml.dart';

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
      tiers = [for (final (index, tier) in json.objects('tiers').indexed) Tier._(tier, index)],
      entities = [for (final entry in json.objects('entities')) EntityEntry._(entry, pixelsPerUnit)],
      grid = json.has('grid') ? TileGrid(json.object('grid')) : null,
      tilesets = [for (final entry in json.objects('tilesets')) MapTileset.fromJson(entry, pixelsPerUnit)],
      worldParts = [for (final entry in json.objects('maps')) WorldPart.fromJson(entry, pixelsPerUnit)],
      liveLayers = [...json.objects('live')],
      blocks = json.has('blocks') ? BlockGrid._(json.object('blocks')) : null {
    for (final layer in json.objects('layers')) {
      layers.add(MapLayer._(layer, layers));
    }
    require(objectColumns[0] <= objectColumns[1] && objectRows[0] <= objectRows[1], 'it has no object grid');
    require(bleed >= 0 && bleed <= _largestBleed, '"bleed" is not valid');
    for (final plane in planes) {
      checkSwitch(plane.switchLayer);
    }
    require(tiers.every((tier) => tier.planesUnder <= planes.length), 'a tier lies over no plane');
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
  final List<Tier> tiers;
  final List<EntityEntry> entities;

  /// In Tiled's order, a group before its layers.
  final layers = <MapLayer>[];
  final BlockGrid? blocks;

  /// Null in a pack of cellbake 0.2.
  final TileGrid? grid;
  final List<MapTileset> tilesets;
  final List<WorldPart> worldParts;
  final List<Json> liveLayers;

  /// One tile of the grid on which the pictures' tiles meet, as far as the pack tells.
  Box get tileBox => switch (grid ?? blocks) {
    TileGrid(:final origin, :final tile) => Box.fromPoints(origin - tile * 0.5, origin + tile * 0.5),
    BlockGrid(:final origin, :final size) => Box.fromPoints(origin, origin + size),
    _ => const Box(0, 0, 16, 16),
  };

  /// Gives back an index into [layers], or null.
  int? checkSwitch(int? layer) {
    require(layer == null || (layer >= 0 && layer < layers.length), 'a switch names no layer');
    return layer;
  }
}

/// How a plane, or the sprites of a tier, are drawn.
class DrawStyle {
  const DrawStyle._plain()
    : blend = 'normal',
      fade = 1,
      parallax = const Vec(1, 1),
      parallaxOrigin = const Vec(0, 0),
      hasParallax = false;

  DrawStyle._(Json json)
    : blend = json.get('blend'),
      fade = (json.get<num?>('fade') ?? 1).toDouble().clamp(0, 1),
      parallax = json.vec('parallax'),
      parallaxOrigin = json.has('parallaxOrigin') ? json.vec('parallaxOrigin') : const Vec(0, 0),
      hasParallax = json.vec('parallax') != const Vec(1, 1);

  static const plain = DrawStyle._plain();

  /// Tiled's name for the blend mode.
  final String blend;

  /// The layer's opacity, which is already in the pixels. Only `add` mode needs it.
  final double fade;
  final Vec parallax, parallaxOrigin;
  final bool hasParallax;

  /// How far parallax moves it. That is in 256ths of a pixel, which add to a position without
  /// rounding, so that the cells still meet exactly.
  Vec shiftIn(Box view) {
    if (!hasParallax) return const Vec(0, 0);
    final from = view.center + parallaxOrigin;
    double snapped(double shift) => (shift * 256).roundToDouble() / 256;
    return Vec(snapped((1 - parallax.x) * from.x), snapped((1 - parallax.y) * from.y));
  }

  /// The fade for which its textures need a ceiling, if they do. A game can fade what has a switch.
  double? ceilingFade(int? switchLayer) => blend == 'add' && (fade < 1 || switchLayer != null) ? fade : null;
}

/// Layers that were flattened into one picture.
class Plane extends DrawStyle {
  Plane._(super.json)
    : name = json.get('name'),
      isHigh = json.get<String>('side') == 'high',
      switchLayer = json.get('switch'),
      repeating = json.has('image') ? RepeatingImage._(json) : null,
      super._();

  final String name;

  /// Whether it is drawn over the actors.
  final bool isHigh;
  final int? switchLayer;

  /// Such a plane has no cells.
  final RepeatingImage? repeating;
}

/// The place of one layer's sprites among the planes.
class Tier extends DrawStyle {
  Tier._(super.json, this.index)
    : isHigh = json.get<String>('side') == 'high',
      isAmongActors = json.get<String>('side') == 'actors',
      planesUnder = json.get('planesUnder'),
      super._();

  final int index, planesUnder;
  final bool isHigh, isAmongActors;
}

/// When a sprite, a cover or a text is drawn.
class DrawKey implements Comparable<DrawKey> {
  const DrawKey(this.tier, this.footY, this.order);

  /// From the attributes `t`, `y` and `z`.
  DrawKey.of(Element element, Manifest manifest)
    : this(_tierOf(element, manifest), element.number('y'), element.integer('z'));

  /// A text lies over the sprites of its tier. A pack of cellbake 0.2 gives it none, and it lies over the actors.
  DrawKey.ofText(Element tx, Element entity, Manifest manifest)
    : this(_tierOf(tx, manifest), double.infinity, entity.integer('id'));

  /// For a plane, or an entity that is not drawn.
  static const none = DrawKey(null, double.infinity, 0);

  static Tier? _tierOf(Element element, Manifest manifest) {
    final tier = element.text('t').isEmpty ? null : element.integer('t');
    require(tier == null || (tier >= 0 && tier < manifest.tiers.length), 'a sprite names no tier');
    return tier == null ? null : manifest.tiers[tier];
  }

  final Tier? tier;

  /// In pixels. Among the actors, it covers those whose feet are above this line.
  final double footY;
  final int order;

  DrawStyle get style => tier ?? DrawStyle.plain;
  bool get isAmongActors => tier?.isAmongActors ?? true;

  /// All that are among the actors are sorted together, whatever their tiers.
  int get _rank => isAmongActors ? -1 : tier!.index;

  @override
  int compareTo(DrawKey other) {
    if (_rank != other._rank) return _rank - other._rank;
    return footY != other.footY ? footY.compareTo(other.footY) : order - other.order;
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
  late final pageFiles = [for (var page = 0; page < pages.length; page++) 'page-$page.png'];
}

/// An entity as the map's index has it, whether it is awake or not.
class EntityEntry {
  EntityEntry._(Json json, double pixelsPerUnit)
    : id = json.get('id'),
      name = json.get('name'),
      className = json.get('class'),
      box = json.box('box').scaled(1 / pixelsPerUnit),
      cell = json.list<int>('cell', length: 2).join('-'),
      hasParallax = json.get<bool?>('parallax') ?? false;

  final int id;
  final String name, className;
  final Box box;

  /// An object cell that lists it, as `3-4`.
  final String cell;

  /// Then it may show in any view, and is always awake.
  final bool hasParallax;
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

  /// Itself, and then each group round it.
  late final List<MapLayer> lineage = [this, ...?parent?.lineage];

  /// Its name after those of its groups, as `inn/roof`.
  late final String path = parent == null ? name : '${parent!.path}/$name';

  /// By its name, with any number of its groups before that.
  bool isNamed(String called) =>
      called == name ||
      (called.endsWith('/$name') &&
          (parent?.isNamed(called.substring(0, called.length - name.length - 1)) ?? false));
}
