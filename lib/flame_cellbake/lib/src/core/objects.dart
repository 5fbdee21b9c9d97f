import 'dart:convert';
import 'dart:math';

import 'animation.dart';
import 'errors.dart';
import 'geometry.dart';
import 'manifest.dart';
import 'properties.dart';
import 'tiles.dart';
import 'xml.dart';

/// A little over Box2D's linear slop, in metres.
const _shortestEdge = 0.006;

/// What walls, zones and entities have in common. Their positions are in the game's units.
abstract class MapObject {
  MapObject._(Element element, Manifest manifest)
    : id = element.text('id').isEmpty ? 0 : element.integer('id'),
      className = element.text('cl'),
      layer = element.text('lyr'),
      properties = Properties.fromXml(element),
      switchLayer = _switchOf(element, manifest);

  MapObject._like(MapObject other, this.layer, this.switchLayer)
    : id = other.id,
      className = other.className,
      properties = other.properties;

  /// The Tiled object's id, or 0 for what was made from tiles.
  final int id;
  final String className;

  /// The layer's name. Empty for a wall that was merged from several.
  final String layer;
  final Properties properties;

  /// The index of the separate layer that switches this on and off.
  final int? switchLayer;

  /// The upright bounds.
  Box get box;
}

/// One pass of a collision outline through a cell. It is a line, with no inside.
class MapWall extends MapObject {
  MapWall._(super.element, super.manifest, [this.entity])
    : isClosed = element.text('lp') == '1',
      _restPoints = _points(element, 'p', manifest),
      _restBefore = _points(element, 'gp', manifest).firstOrNull,
      _restAfter = _points(element, 'gn', manifest).firstOrNull,
      super._() {
    require(points.length >= (isClosed ? 3 : 2), 'a wall has too few points');
  }

  MapWall._like(
    super.other,
    super.layer,
    super.switchLayer,
    this.isClosed,
    this._restPoints,
    this._restBefore,
    this._restAfter,
  ) : entity = null,
      super._like();

  /// Whether this is a whole loop. Its first point is not repeated.
  final bool isClosed;
  final List<Vec> _restPoints;
  final Vec? _restBefore, _restAfter;
  var _pose = Pose.rest;
  late var _posedPoints = _restPoints;
  Box? _box;
  List<Vec>? _path;

  /// Clockwise on screen round a solid, and the other way round a hole.
  List<Vec> get points => _posedPoints;

  /// The ghost vertices: the outline's points before and after this piece. Null at the true end of a line.
  Vec? get before => _restBefore == null ? null : _posed(_restBefore);
  Vec? get after => _restAfter == null ? null : _posed(_restAfter);

  /// The tile object whose collision shape this is, if it is one.
  final MapEntity? entity;

  /// How the component of [entity] has moved. That is already applied to the points.
  Pose get pose => _pose;

  @override
  Box get box => _box ??= boxAround(points);

  /// [points], with the first one again at the end of a loop. Each two neighbours are an edge.
  List<Vec> get path => _path ??= [...points, if (isClosed) points.first];

  /// [path] between two ghosts, as a physics engine takes an open chain. At a true end the line turns back,
  /// so that its tip blocks too. It has no edge that is too short for Box2D, and is empty if all are.
  List<Vec> get chain {
    final kept = [path.first];
    for (final point in path.skip(1)) {
      if (point.distanceTo(kept.last) > _shortestEdge) kept.add(point);
    }
    // The next piece starts at the last point, so that one stays.
    while (kept.isNotEmpty && kept.last.distanceTo(path.last) <= _shortestEdge) {
      kept.removeLast();
    }
    if (kept.isEmpty) return const [];
    kept.add(path.last);
    final (second, lastButOne) = (kept[1], kept[kept.length - 2]);
    return isClosed ? [lastButOne, ...kept, second] : [before ?? second, ...kept, after ?? lastButOne];
  }

  Vec _posed(Vec point) => _pose.apply(point, entity?.box.topLeft ?? point);
}

/// An extension, so that a game does not see these among the members of the class.
extension MovingWall on MapWall {
  void moveTo(Pose pose) {
    _pose = pose;
    _posedPoints = [..._restPoints.map(_posed)];
    _box = _path = null;
  }
}

/// The part in one cell of an area that has a meaning, such as sand or a doorway.
class MapZone extends MapObject {
  MapZone._(super.element, super.manifest, [int flips = 0])
    : name = element.text('nm'),
      tile = switch (_tileOf(element)) {
        final tile? => TileId(tile.tileset, tile.id, flips: tile.flips | flips),
        null => null,
      },
      label = '${element.signature(except: 'p')}${element.children('tl').isEmpty ? 0 : flips}',
      super._();

  MapZone._like(MapZone other, int? switchLayer)
    : name = other.name,
      tile = other.tile,
      label = other.label,
      super._like(other, other.layer, switchLayer);

  final String name;

  /// Only for an animated tile whose frames have a class, properties or colliders of their own.
  final TileId? tile;

  /// The same for all parts of one zone, and for all zones of one meaning on a layer.
  final Object label;

  /// Closed, and clockwise on screen. Holes run the other way.
  final rings = <List<Vec>>[];

  @override
  late final Box box = boxAround(rings.expand((ring) => ring));
}

/// A Tiled object that does not block: a spawn, a door, a chest.
class MapEntity extends MapObject {
  MapEntity._(Element element, Manifest manifest)
    : name = element.text('nm'),
      shape = element.text('shp'),
      box = Box(
        element.number('x'),
        element.number('y'),
        element.number('w'),
        element.number('h'),
      ).scaled(1 / manifest.pixelsPerUnit),
      rotation = element.text('rot').isEmpty ? 0 : element.number('rot') * pi / 180,
      points = _points(element, 'p', manifest),
      tile = _tileOf(element),
      isHidden = element.text('hid') == '1',
      text = element.children('tx').firstOrNull?.text('v'),
      textStyle = {...?element.children('tx').firstOrNull?.attributes}
        ..removeWhere((name, _) => const {'v', 't', 'op'}.contains(name)),
      textOpacity = double.tryParse(element.children('tx').firstOrNull?.text('op') ?? '')?.clamp(0, 1) ?? 1,
      _textKey =
          element.children('tx').map((tx) => DrawKey.ofText(tx, element, manifest)).firstOrNull ??
          DrawKey.none,
      sprite = element.children('sp').map((sp) => MapSprite._(sp, manifest)).firstOrNull,
      super._(element, manifest) {
    walls.addAll(element.children('cs').map((cs) => MapWall._(cs, manifest, this)));
  }

  /// The object's name, else its class, else its shape.
  final String name;

  /// `rectangle`, `ellipse`, `capsule`, `polygon`, `polyline`, `point`, `text` or `tile`.
  final String shape;

  @override
  final Box box;

  /// Clockwise, in radians. It is already applied to the box, the points and the sprite.
  final double rotation;

  /// A polygon's or line's points. For other shapes the four corners, when they are not those of [box].
  final List<Vec> points;
  final bool isHidden;

  /// What a tile object shows. A mirrored guard faces the other way.
  final TileId? tile;
  final String? text;

  /// Tiled's own attributes, such as `pixelsize` and `halign`, where they differ from its defaults.
  final Map<String, String> textStyle;
  final double textOpacity;
  final MapSprite? sprite;
  final DrawKey _textKey;

  bool get isDrawn => sprite != null || text != null;
  DrawKey get drawKey => sprite?.key ?? _textKey;

  /// A tile object's collision shapes.
  final walls = <MapWall>[];
}

/// The picture of a tile object, or of a tile on a `--sort-layer`.
class MapSprite {
  MapSprite._(Element sp, Manifest manifest)
    : key = DrawKey.of(sp, manifest),
      tile = _tileOf(sp),
      switchLayer = _switchOf(sp, manifest),
      parts = [for (final an in sp.children('an')) TileAnimation(an, manifest)];

  /// No two sprites of a map agree in both its foot and its order.
  final DrawKey key;

  /// Only for a sorted tile.
  final TileId? tile;
  final int? switchLayer;
  final List<TileAnimation> parts;

  /// In pixels. A sprite that is all clear has no parts.
  late final Box box = switch ([
    for (final part in parts) ...part.places.expand((at) => [at, at + part.size]),
  ]) {
    [] => const Box(0, 0, 0, 0),
    final corners => boxAround(corners),
  };
}

/// The content of an `.objXml` file.
class CellObjects {
  CellObjects.ofEntities(Iterable<MapEntity> all) {
    entities.addAll(all);
  }

  CellObjects(Element root, Manifest manifest) {
    for (final o in root.children('o').followedBy(root.children('ro'))) {
      o.text('nm').isEmpty ? walls.add(MapWall._(o, manifest)) : entities.add(MapEntity._(o, manifest));
    }
    sortedTiles.addAll(root.children('sp').map((sp) => MapSprite._(sp, manifest)));
    for (final z in root.children('z')) {
      final zone = MapZone._(z, manifest);
      if (zone.label != zones.lastOrNull?.label) zones.add(zone);
      zones.last.rings.add(_points(z, 'p', manifest));
      require(zones.last.rings.last.length >= 3, 'a zone has too few points');
    }
  }

  final walls = <MapWall>[];
  final zones = <MapZone>[];
  final entities = <MapEntity>[];
  final sortedTiles = <MapSprite>[];

  /// Each part of a sprite, with the fade of the ceiling that it needs.
  Iterable<(TileAnimation, double?)> get animations => [
    for (final (sprite, switchLayer) in [
      for (final tile in sortedTiles) (tile, tile.switchLayer),
      for (final entity in entities)
        if (entity.sprite case final sprite?) (sprite, entity.switchLayer),
    ])
      for (final part in sprite.parts) (part, sprite.key.style.ceilingFade(switchLayer)),
  ];
}

int? _switchOf(Element element, Manifest manifest) =>
    manifest.checkSwitch(element.children('sw').firstOrNull?.integer('l'));

List<Vec> _points(Element element, String attribute, Manifest manifest) => [
  for (final point in element.points(attribute)) point * (1 / manifest.pixelsPerUnit),
];

TileId? _tileOf(Element owner) => owner.children('tl').map(TileId.fromXml).firstOrNull;

MapWall wallFromXml(Element cs, Manifest manifest) => MapWall._(cs, manifest);

/// It has no rings yet. [flips] are added to those of its tile.
MapZone zoneFromXml(Element z, Manifest manifest, {required int flips}) => MapZone._(z, manifest, flips);

/// What the walls and zones of live tiles are made from.
extension LiveWall on MapWall {
  /// The same for walls that may be joined.
  Object get meaning => _meanings[this] ??= '$isClosed ${jsonEncode(className)} ${properties.signature}';

  MapWall withPoints(
    List<Vec> points,
    Vec? before,
    Vec? after, {
    required bool isClosed,
    required bool isOfOneLayer,
    required int? switchLayer,
  }) => MapWall._like(this, isOfOneLayer ? layer : '', switchLayer, isClosed, points, before, after);
}

final _meanings = Expando<String>();

extension LiveZone on MapZone {
  MapZone withNoRings(int? switchLayer) => MapZone._like(this, switchLayer);
}
