import 'animation.dart';
import 'cells.dart';
import 'geometry.dart';
import 'live_layers.dart';
import 'manifest.dart';
import 'objects.dart';
import 'textures.dart';
import 'tiles.dart';

/// What there is to draw. All is in pixels.
abstract interface class Scenery {
  Manifest get manifest;
  List<MapEntity> get drawnEntities;
  List<MapSprite> get sortedTiles;
  List<LiveLayer> get liveLayers;
  Iterable<Cell> cellsIn(int plane, Box view);
  bool showsPlane(int plane);
  double opacityOf(int? switchLayer);

  /// How far parallax moves what has this style.
  Vec shiftOf(DrawStyle style, Box view);
}

/// The rectangle [from] of a texture, drawn at [reduction] times its size. All is in pixels.
class Quad {
  Quad(Texture picture, Box from, Vec to) : this.reduced(picture, from, to, 1);

  Quad.reduced(this._picture, this.from, this.to, this.reduction) : _animation = null, flips = const Flips(0);

  Quad.ofFrame(this._animation, this.from, this.to, [this.flips = const Flips(0)])
    : _picture = null,
      reduction = 1;

  final Texture? _picture;
  final TileAnimation? _animation;
  final int reduction;

  /// Only of a frame.
  String get atlasFile => _animation!.atlasFile;

  /// Without the bleed, which lies round it for a filter to sample.
  final Box from;

  /// The top-left corner, with parallax applied.
  final Vec to;

  /// Only of a live tile that a game has flipped. All others have their flips in their pixels.
  final Flips flips;

  /// The part of its texture that holds all of it, if it is drawn just as it lies there. Most quads have one.
  TexturePart? get plainPart {
    if (flips.bits != 0 || reduction != 1) return null;
    final parts = (_picture ?? _animation!.atlas).parts;
    for (var at = 0; at < parts.length; at++) {
      if (parts[at].area.containsRectangle(from)) return parts[at];
    }
    return null;
  }

  /// Gives what each part of the texture holds of it: a rectangle of that part's image, and where that goes.
  void forEachPart(void Function(TexturePart part, Box from, Vec to) visit) {
    for (final part in (_picture ?? _animation!.atlas).parts) {
      if (!part.area.overlaps(from)) continue;
      final shared = part.area.containsRectangle(from) ? from : part.area.intersection(from)!;
      final inQuad = shared.shifted(from.topLeft * -1);
      visit(
        part,
        Box(
          shared.left - part.area.left + partMargin,
          shared.top - part.area.top + partMargin,
          shared.width,
          shared.height,
        ),
        to +
            (flips.bits == 0 ? inQuad : flips.partOf(inQuad, Vec(from.width, from.height))).topLeft *
                reduction,
      );
    }
  }
}

/// What shows of one plane, sprite, cover or text. Cells do not overlap, so all [pictures] of a plane may be
/// drawn before all its [animations].
class Drawing {
  Drawing(
    this.style,
    this.shift,
    this.opacity, {
    this.key = DrawKey.none,
    this.entity,
    this.switchLayer,
    this.isTaken = false,
    this.isReduced = false,
  });

  /// For a part of this plane that is drawn among the sprites.
  Drawing _cover(DrawKey key) => Drawing(style, shift, opacity, key: key, switchLayer: switchLayer);

  final DrawStyle style;

  /// How far parallax moves it. This is already in the places of the quads.
  final Vec shift;
  final double opacity;
  final DrawKey key;

  /// The tile object or text object. It has no quads if it is text, or if its component draws it.
  final MapEntity? entity;
  final pictures = <Quad>[], animations = <Quad>[];
  final int? switchLayer;

  /// Whether the entity's component draws it.
  final bool isTaken;

  /// Whether the pictures are patches, which must be smoothed.
  final bool isReduced;

  /// Adds a quad for each place of [animation]; with a [view], only for those that show in it.
  void _add(TileAnimation animation, int time, Box? view) {
    Box? frame;
    final isShifted = shift.x != 0 || shift.y != 0;
    for (final place in animation.places) {
      final to = isShifted ? place + shift : place;
      if (view != null && !view.overlapsAt(to.x, to.y, animation.size)) continue;
      animations.add(Quad.ofFrame(animation, frame ??= animation.frameAt(time), to));
    }
  }
}

/// The picture of a tile object where Tiled has it, for a component that draws it itself.
Drawing drawingOf(Scenery map, MapEntity entity, int time) {
  final key = entity.drawKey;
  final drawing = Drawing(
    key.style,
    const Vec(0, 0),
    map.opacityOf(entity.switchLayer),
    key: key,
    entity: entity,
  );
  for (final part in entity.sprite?.parts ?? const <TileAnimation>[]) {
    drawing._add(part, time, null);
  }
  return drawing;
}

/// What to draw for a view and a time: [down], then [sprites] with the actors among them, then [high].
class DrawList {
  /// [time] is in milliseconds. An entity that [isTaken] is listed wherever it is, with no quads.
  factory DrawList(Scenery map, Box view, int time, {bool Function(MapEntity entity)? isTaken}) =>
      _Lister(map, view, time).list(isTaken);

  DrawList.empty();

  final down = <Drawing>[], sprites = <Drawing>[], high = <Drawing>[];
}

class _Lister {
  _Lister(this._map, this._view, this._time);

  final Scenery _map;
  final Box _view;
  final int _time;

  /// The sprites and texts, and then the covers.
  final _found = <Drawing>[];

  DrawList list(bool Function(MapEntity entity)? isTaken) {
    final list = DrawList.empty();
    final DrawList(:down, :sprites, :high) = list;
    _findSprites(isTaken);
    final planes = [for (final (index, plane) in _map.manifest.planes.indexed) _drawingOfPlane(index, plane)];
    // A cover has the key of the sprite that it covers, and a sort may swap equals.
    final sorted = [..._found.indexed]
      ..sort(
        (a, b) => switch (a.$2.key.compareTo(b.$2.key)) {
          0 => a.$1 - b.$1,
          final order => order,
        },
      );
    var next = 0;
    void addPlanesUpTo(int end) {
      for (; next < end; next++) {
        if (planes[next] case final drawing?) (_map.manifest.planes[next].isHigh ? high : down).add(drawing);
      }
    }

    for (final (_, drawing) in sorted) {
      final tier = drawing.key.tier;
      if (drawing.key.isAmongActors) {
        sprites.add(drawing);
      } else {
        addPlanesUpTo(tier!.planesUnder);
        (tier.isHigh ? high : down).add(drawing);
      }
    }
    addPlanesUpTo(planes.length);
    return list;
  }

  Drawing _start(
    DrawStyle style,
    int? switchLayer, [
    DrawKey key = DrawKey.none,
    MapEntity? entity,
    bool isTaken = false,
  ]) => Drawing(
    style,
    _map.shiftOf(style, _view),
    _map.opacityOf(switchLayer),
    key: key,
    entity: entity,
    switchLayer: switchLayer,
    isTaken: isTaken,
  );

  void _findSprites(bool Function(MapEntity entity)? isTaken) {
    for (final entity in _map.drawnEntities) {
      final key = entity.drawKey;
      if (isTaken != null && isTaken(entity)) {
        _found.add(_start(key.style, entity.switchLayer, key, entity, true));
      } else if (entity.isHidden) {
        continue;
      } else if (entity.sprite case final sprite?) {
        _addSprite(sprite, entity);
      } else if (_shows(entity.box.scaled(_map.manifest.pixelsPerUnit), key.style)) {
        _found.add(_start(key.style, entity.switchLayer, key, entity));
      }
    }
    final seen = <(double, int)>{};
    for (final tile in _map.sortedTiles) {
      if (_shows(tile.box, tile.key.style) && seen.add((tile.key.footY, tile.key.order))) _addSprite(tile);
    }
  }

  bool _shows(Box box, DrawStyle style) =>
      box.overlaps(style.hasParallax ? _view.shifted(_map.shiftOf(style, _view) * -1) : _view);

  void _addSprite(MapSprite sprite, [MapEntity? entity]) {
    if (!_shows(sprite.box, sprite.key.style)) return;
    final drawing = _start(sprite.key.style, (entity?.switchLayer ?? sprite.switchLayer), sprite.key, entity);
    for (final part in sprite.parts) {
      drawing._add(part, _time, _view);
    }
    _found.add(drawing);
  }

  /// Also finds the plane's covers.
  Drawing? _drawingOfPlane(int index, Plane plane) {
    if (!_map.showsPlane(index)) return null;
    final drawing = _start(plane, plane.switchLayer);
    for (final cell in _map.cellsIn(index, _view)) {
      if (cell.picture case final picture?) {
        plane.repeating == null ? _addPicture(drawing, cell, picture) : _addCopies(drawing, plane, picture);
      }
      for (final animation in cell.animations) {
        if (animation.cover case final key?) {
          final cover = drawing._cover(key).._add(animation, _time, _view);
          if (cover.animations.isNotEmpty) _found.add(cover);
        } else {
          drawing._add(animation, _time, _view);
        }
      }
    }
    for (final live in _map.liveLayers.where((live) => live.downPlane == index || live.highPlane == index)) {
      _addLiveTiles(drawing, live, index);
    }
    return drawing;
  }

  void _addLiveTiles(Drawing drawing, LiveLayer live, int plane) {
    if (live.pictureReach == null) return;
    final isInRows = const {'orthogonal', 'oblique'}.contains(live.grid.orientation);
    final (across, down) = (live.drawsLeftward ? -1 : 1, live.drawsUpward ? -1 : 1);
    final shown = <({num major, num minor, Vec center, StockTile tile, DrawKey? key})>[];
    final centers = centersReaching(_view.shifted(drawing.shift * -1), live.pictureReach!);
    live.forEachTileIn(centers, (place, center, tile, key) {
      if ((tile.isHigh ? live.highPlane : live.downPlane) != plane) return;
      if (live.foot case final foot?) key ??= DrawKey(null, center.y + foot, 0x7fffffff);
      final (major, minor) = isInRows ? (down * place.row, across * place.column) : (center.y, center.x);
      shown.add((major: major, minor: minor, center: center, tile: tile, key: key));
    });
    shown.sort((a, b) => (a.major != b.major ? a.major - b.major : a.minor - b.minor).sign.toInt());
    for (final (:center, :tile, :key, major: _, minor: _) in shown) {
      final target = key == null ? drawing : drawing._cover(key);
      if (key != null) _found.add(target);
      final Vec(:x, :y) = center + tile.picture.topLeft;
      final corner = Vec((x + 0.5).floorToDouble(), (y + 0.5).floorToDouble()) + drawing.shift;
      for (final (index, part) in tile.parts.indexed) {
        target.animations.add(
          Quad.ofFrame(part, part.frameAt(_time), corner + tile.partCorners[index], tile.flips),
        );
      }
    }
  }

  void _addPicture(Drawing drawing, Cell cell, Texture picture) {
    final (:inWorld, :inTexture) = cell.picturePart ??= _partIn(cell, picture);
    final to = Vec(inWorld.left + drawing.shift.x, inWorld.top + drawing.shift.y);
    if (inWorld.width * inWorld.height > 0 &&
        _view.overlapsAt(to.x, to.y, Vec(inWorld.width, inWorld.height))) {
      drawing.pictures.add(Quad(picture, inTexture, to));
    }
  }

  ({Box inWorld, Box inTexture}) _partIn(Cell cell, Texture picture) {
    final corner = cell.pictureCorner;
    final part =
        Box.fromPoints(corner, corner + picture.size).intersection(_map.manifest.boxOf(cell.key)) ??
        const Box(0, 0, 0, 0);
    return (inWorld: part, inTexture: part.shifted(corner * -1));
  }

  void _addCopies(Drawing drawing, Plane plane, Texture picture) {
    final (image, rim) = (plane.repeating!, _map.manifest.bleed);
    final from = Box(rim, rim, picture.size.x - 2 * rim, picture.size.y - 2 * rim);
    final Vec(x: width, y: height) = image.size;
    final first = image.offset + drawing.shift;
    final lefts = image.alongX
        ? _startsOfCopies(first.x, width, from.width, _view.left, _view.right)
        : [first.x];
    final tops = image.alongY
        ? _startsOfCopies(first.y, height, from.height, _view.top, _view.bottom)
        : [first.y];
    for (final top in tops) {
      for (final left in lefts.where((left) => _view.overlapsAt(left, top, Vec(from.width, from.height)))) {
        drawing.pictures.add(Quad(picture, from, Vec(left, top)));
      }
    }
  }
}

/// Along one axis, for an image of [size] whose texture holds several copies, and is [step] long.
List<double> _startsOfCopies(double offset, double size, double step, double from, double to) => [
  for (var start = offset + ((from - offset) / size).floorToDouble() * size; start < to; start += step) start,
];

/// How the children of a map are drawn among each other and its sorted sprites.
enum ActorOrder {
  /// Whose foot is lower in the map is in front, as in a game seen from above.
  feet,

  /// By Flame's `priority`, as in a platformer. The sprites count as 0, and lie behind the actors that have it.
  priority,
}

/// A child of the map. [footY] is in pixels, and [entity] is the one that it draws.
typedef Actor<C> = ({C component, double footY, int priority, MapEntity? entity});

/// One thing to draw: a drawing of the map, or an actor. An actor that is drawn in place of its entity has both.
typedef DrawStep<C> = ({Drawing? drawing, C? actor});

/// The whole of a frame, from back to front. The [actors] come in the order of their priority.
List<DrawStep<C>> stepsOf<C>(DrawList list, List<Actor<C>> actors, ActorOrder order) {
  final unplaced = {for (final actor in actors) ?actor.entity: actor};
  DrawStep<C> stepOf(Drawing drawing) =>
      (drawing: drawing, actor: unplaced.remove(drawing.entity)?.component);
  final (down, high) = ([...list.down.map(stepOf)], [...list.high.map(stepOf)]);

  // Among equals, the map's own order holds, and then that of the actors.
  final between = <({double rank, int at, DrawStep<C> step})>[];
  double rankOf(Actor<C> actor) => order == ActorOrder.feet
      // As the pack writes a foot, so that an entity at rest keeps its place to the last digit.
      ? (actor.footY * 1000).roundToDouble() / 1000
      : actor.priority.toDouble();
  for (final drawing in list.sprites) {
    final rank = switch (unplaced[drawing.entity]) {
      final actor? => rankOf(actor),
      null => order == ActorOrder.feet ? drawing.key.footY : 0.0,
    };
    between.add((rank: rank, at: between.length, step: stepOf(drawing)));
  }
  for (final actor in actors.where((actor) => actor.entity == null || unplaced.containsKey(actor.entity))) {
    between.add((rank: rankOf(actor), at: between.length, step: (drawing: null, actor: actor.component)));
  }
  between.sort((a, b) => a.rank != b.rank ? a.rank.compareTo(b.rank) : a.at - b.at);
  return [...down, for (final entry in between) entry.step, ...high]
    ..removeWhere((step) => step.actor == null && step.drawing!.isTaken);
}
