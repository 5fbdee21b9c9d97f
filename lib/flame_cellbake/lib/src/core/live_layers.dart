import 'dart:convert';
import 'dart:typed_data';

import 'animation.dart';
import 'errors.dart';
import 'geometry.dart';
import 'json.dart';
import 'leb128.dart';
import 'manifest.dart';
import 'objects.dart';
import 'properties.dart';
import 'tile_grid.dart';
import 'tiles.dart';
import 'xml.dart';

const _chunkSide = 128, _mostTiles = 65535;

/// A tile of a `--live-layer`.
class MapTile extends TileId {
  MapTile._(
    super.tileset,
    super.id, {
    required super.flips,
    required this.className,
    required this.properties,
  });

  final String className;
  final Properties properties;
}

/// A wall or a zone of a tile: what it means, and its points in pixels from the centre of the tile's place.
typedef TileCollider = ({MapWall kind, List<Vec> points});
typedef TileZone = ({MapZone kind, List<List<Vec>> rings});

/// One tile that a live layer can have, with all that it draws, blocks and marks.
class StockTile {
  /// [flips] are those that the baker has not applied.
  StockTile._(this._element, Manifest manifest, this.parts, this.flips)
    : isHigh = _element.text('hi') == '1' {
    final plain = TileId.fromXml(_element);
    tile = MapTile._(
      plain.tileset,
      plain.id,
      flips: plain.flips | flips.bits,
      className: _element.text('cl'),
      properties: Properties.fromXml(_element),
    );
    Vec point(String name) => _element.points(name).firstOrNull ?? const Vec(0, 0);
    final slip = flips.swaps && _element.text('ds').isNotEmpty ? _element.number('ds') : 0.0;
    final (pivot, shift) = (point('pv'), Vec(slip, slip));
    List<Vec> flipped(List<Vec> points) {
      final moved = [for (final at in points) pivot + shift + flips.apply(at - pivot)];
      // Its solid side stays the same.
      return flips.isMirror ? [...moved.reversed] : moved;
    }

    for (final owner in [..._element.children('gd'), _element]) {
      List<Vec> pointsOf(Element shape) => owner == _element ? flipped(shape.points('p')) : shape.points('p');
      colliders.addAll(
        owner.children('cs').map((cs) => (kind: wallFromXml(cs, manifest), points: pointsOf(cs))),
      );
      for (final z in owner.children('z')) {
        final kind = zoneFromXml(z, manifest, flips: flips.bits);
        if (kind.label != zones.lastOrNull?.kind.label) zones.add((kind: kind, rings: []));
        zones.last.rings.add(pointsOf(z));
      }
    }
    require(parts.every((part) => part.places.length == 1), 'a part of a tile must have one place');
    final boxes = [
      for (final part in parts) Box.fromPoints(part.places.single, part.places.single + part.size),
    ];
    final whole = boxes.isEmpty ? const Vec(0, 0) : boxes.reduce((a, b) => a.boundingBox(b)).bottomRight;
    partCorners.addAll(boxes.map((box) => flips.partOf(box, whole).topLeft));
    final corner = point('at') + shift + (whole - flips.sizeOf(whole)) * 0.5;
    picture = Box.fromPoints(corner, corner + flips.sizeOf(whole));
  }

  final Element _element;
  late final MapTile tile;
  final bool isHigh;
  final Flips flips;

  /// From the centre of its place. It is drawn from the nearest whole pixel.
  late final Box picture;
  final List<TileAnimation> parts;

  /// From the picture's top-left.
  final partCorners = <Vec>[];
  final colliders = <TileCollider>[];
  final zones = <TileZone>[];
}

/// A square of places: the number in the stock of each one's tile, or 0.
class _Chunk {
  _Chunk(Uint8List? file, Manifest manifest, int stockSize) {
    if (file == null) return;
    final reader = NumberReader(file);
    for (var at = 0; at < numbers.length;) {
      numbers.fillRange(at, at += reader.take(numbers.length - at), reader.take(stockSize));
    }
    while (!reader.isDone) {
      final (index, tier) = (reader.take(numbers.length - 1), reader.take(manifest.tiers.length));
      keys[index] = DrawKey(
        tier == 0 ? null : manifest.tiers[tier - 1],
        reader.takeSigned() / 1000,
        reader.take(),
      );
    }
  }

  static Place holding(Place place) =>
      Place(floorDiv(place.column, _chunkSide), floorDiv(place.row, _chunkSide));
  static int indexOf(Place place) => place.row % _chunkSide * _chunkSide + place.column % _chunkSide;

  final numbers = Uint16List(_chunkSide * _chunkSide);

  /// By index: the places whose tile is drawn among the sprites.
  final keys = <int, DrawKey>{};
}

/// One live layer of one map, as a game has changed it. All positions are in pixels.
class LiveLayer {
  /// [files] are the pack's files of live layers. Throws a [FormatException].
  LiveLayer(Json json, int index, this._manifest, Map<String, Uint8List> files, this._onFault)
    : layer = _manifest.layers[_manifest.checkSwitch(json.get<int>('layer'))!],
      switchLayer = _manifest.checkSwitch(json.get('switch')),
      _places = json.has('places') ? Places.of(json.box('places')) : null,
      downPlane = json.get('down'),
      highPlane = json.get('high'),
      drawsLeftward = json.get<bool?>('leftward') ?? false,
      drawsUpward = json.get<bool?>('upward') ?? false,
      foot = json.get<num?>('foot')?.toDouble(),
      grid = _manifest.grid ?? (throw const FormatException('"grid" is missing')) {
    require(
      [downPlane, highPlane].nonNulls.every((plane) => plane >= 0 && plane < _manifest.planes.length),
      'a live layer has no plane',
    );
    final name = RegExp('^(-?\\d{1,9})-(-?\\d{1,9})_live$index\\.places\$');
    for (final match in files.keys.map(name.firstMatch).nonNulls) {
      _files[Place(int.parse(match[1]!), int.parse(match[2]!))] = files[match.input]!;
    }
    final file = files['live-${json.get<int>('stock')}.tiles'];
    if (file == null) return;
    final root = Element.parse(utf8.decode(file));
    minEdge = root.number('me');
    for (final t in root.children('t')) {
      _addToStock(
        StockTile._(t, _manifest, [
          for (final an in t.children('an')) TileAnimation(an, _manifest),
        ], const Flips(0)),
      );
    }
    _bakedCount = stock.length;
  }

  final Manifest _manifest;
  final void Function(FormatException fault) _onFault;
  final TileGrid grid;
  final MapLayer layer;
  final int? switchLayer, downPlane, highPlane;
  final bool drawsLeftward, drawsUpward;

  /// Only for a `--sort-layer`: how far below its place's centre a tile stands.
  final double? foot;

  /// Null on an infinite map.
  final Places? _places;
  var minEdge = 0.0;

  /// A tile's number is its position here, from 1.
  final stock = <StockTile>[];
  final _numbers = <TileId, int>{};
  var _bakedCount = 0;

  /// From a place's centre: all that any tile may draw, and all that any may block or mark.
  Box? pictureReach, shapeReach;

  /// By chunk. A file is unpacked when it is first needed.
  final _files = <Place, Uint8List>{};
  final _chunks = <Place, _Chunk>{};

  /// The baked number of each place that has another now.
  final changes = <Place, int>{};

  bool get isInfinite => _places == null;

  bool holds(Place place) =>
      _places?.contains(place) ??
      const Places(0, 0, 0, 0).grown(largestCoordinate).contains(place) &&
          grid.centerOf(place).magnitude < largestCoordinate;

  int numberAt(Place place) => _chunkAt(_Chunk.holding(place))?.numbers[_Chunk.indexOf(place)] ?? 0;

  /// 0 when the layer's tilesets have no such tile, or it cannot be turned so.
  int numberOf(TileId tile) {
    if (_numbers[tile] case final known?) return known;
    final plain = _numbers[TileId(tile.tileset, tile.id)];
    // A hexagon turns by sixths, which takes the baker's resampling.
    final allowed = TileId.horizontal | TileId.vertical | (grid.isHexagonal ? 0 : TileId.diagonal);
    if (plain == null || tile.flips | allowed != allowed || stock.length == _mostTiles) return 0;
    return _addToStock(
      StockTile._(stock[plain - 1]._element, _manifest, stock[plain - 1].parts, Flips(tile.flips)),
    );
  }

  /// Tells whether that changed anything.
  bool setNumber(Place place, int number) {
    final before = numberAt(place);
    if (before == number) return false;
    (_chunks[_Chunk.holding(place)] ??= _Chunk(null, _manifest, 0)).numbers[_Chunk.indexOf(place)] = number;
    if ((changes[place] ??= before) == number) changes.remove(place);
    return true;
  }

  /// Visits each tile whose place has its centre in [box]. A tile with a key is drawn among the sprites.
  void forEachTileIn(Box box, void Function(Place place, Vec center, StockTile tile, DrawKey? key) visit) {
    final places = grid.placesUnder(box).grown(1);
    final range = places.squaresTouched(_chunkSide);
    void visitChunk(Place key) {
      final chunk = _chunkAt(key);
      if (chunk == null) return;
      places.clipped(Places.square(key, _chunkSide)).forEach((place) {
        final index = _Chunk.indexOf(place), number = chunk.numbers[index];
        if (number == 0) return;
        final center = grid.centerOf(place);
        if (box.containsPoint(center)) visit(place, center, stock[number - 1], chunk.keys[index]);
      });
    }

    // A box may be endless.
    range.width * range.height <= 16
        ? range.forEach(visitChunk)
        : {..._files.keys, ..._chunks.keys}.where(range.contains).forEach(visitChunk);
  }

  /// Boxes that together hold all that the layer draws.
  Iterable<Box> get pictureAreas sync* {
    final reach = pictureReach?.grown(grid.tile);
    if (reach == null) return;
    for (final key in {..._files.keys, ..._chunks.keys}) {
      final Places(:left, :top, :right, :bottom) = Places.square(key, _chunkSide);
      final corners = [Place(left, top), Place(right, top), Place(left, bottom), Place(right, bottom)];
      final centers = boxAround(corners.map(grid.centerOf));
      yield Box.fromPoints(centers.topLeft + reach.topLeft, centers.bottomRight + reach.bottomRight);
    }
  }

  /// A damaged chunk is reported once, and counts as empty.
  _Chunk? _chunkAt(Place key) {
    if (_chunks[key] case final known?) return known;
    final file = _files.remove(key);
    try {
      return file == null ? null : _chunks[key] = _Chunk(file, _manifest, _bakedCount);
    } on FormatException catch (fault) {
      _onFault(fault);
      return null;
    }
  }

  int _addToStock(StockTile tile) {
    final points = [
      ...tile.colliders.expand((wall) => wall.points),
      ...tile.zones.expand((zone) => zone.rings.expand((ring) => ring)),
    ];
    if (points.isNotEmpty) shapeReach = boxAround(points).boundingBox(shapeReach ?? boxAround(points));
    final picture = tile.picture.grown(const Vec(0.5, 0.5));
    if (tile.parts.isNotEmpty) pictureReach = picture.boundingBox(pictureReach ?? picture);
    return _numbers[tile.tile] = (stock..add(tile)).length;
  }
}

/// The centres of the places from which something of this [reach] can touch [area].
Box centersReaching(Box area, Box reach) =>
    Box.fromPoints(area.topLeft - reach.bottomRight, area.bottomRight - reach.topLeft);
