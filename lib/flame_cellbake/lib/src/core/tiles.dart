import 'geometry.dart';
import 'json.dart';
import 'properties.dart';
import 'xml.dart';

/// Which tile something shows.
class TileId {
  const TileId(this.tileset, this.id, {this.flips = 0});

  /// From the attributes `s`, `i` and `f`.
  TileId.fromXml(Element element)
    : this(
        element.text('s'),
        element.integer('i'),
        flips: element.text('f').isEmpty ? 0 : element.integer('f'),
      );

  /// The bits of [flips]. Tiled swaps x and y first, and then mirrors.
  static const horizontal = 8, vertical = 4, diagonal = 2;

  /// Its name in Tiled. The second of one name has `#2` after it.
  final String tileset;
  final int id;

  /// The top four bits of Tiled's gid. On a hexagonal map the last two turn the tile by 60 and 120 degrees.
  final int flips;

  @override
  bool operator ==(Object other) =>
      other is TileId && other.id == id && other.flips == flips && other.tileset == tileset;

  @override
  int get hashCode => (tileset.hashCode + 16 * id + flips) & 0x1fffffff;

  @override
  String toString() => '$tileset:$id${flips == 0 ? '' : ' flipped $flips'}';
}

/// A tile's flips, as moves of points and of the parts of its picture.
extension type const Flips(int bits) {
  bool get swaps => bits & TileId.diagonal != 0;
  Vec get signs => Vec(bits & TileId.horizontal == 0 ? 1 : -1, bits & TileId.vertical == 0 ? 1 : -1);
  bool get isMirror => (signs.x * signs.y < 0) != swaps;

  Vec sizeOf(Vec size) => swaps ? Vec(size.y, size.x) : size;

  /// About the origin.
  Vec apply(Vec point) => Vec(sizeOf(point).x * signs.x, sizeOf(point).y * signs.y);

  /// Where a [part] of a picture of [size] lies in the flipped picture.
  Box partOf(Box part, Vec size) {
    Vec moved(Vec corner) => apply(corner - size * 0.5) + sizeOf(size) * 0.5;
    return Box.fromPoints(moved(part.topLeft), moved(part.bottomRight));
  }

  /// What undoes them.
  Flips get inverse => swaps && signs.x != signs.y ? Flips(bits ^ TileId.horizontal ^ TileId.vertical) : this;
}

/// A collision shape of a frame, from the top-left of its image, without flips. It does not block.
typedef FrameCollider = ({String className, Properties properties, bool isClosed, List<Vec> points});

/// One frame of an animated tile, with what the tile that it shows has of its own.
class TileFrame {
  TileFrame._(Json json, double pixelsPerUnit)
    : id = json.get('id'),
      milliseconds = json.get('milliseconds'),
      className = json.get('class'),
      properties = Properties.fromJson(json),
      colliders = [
        for (final collider in json.objects('colliders'))
          (
            className: collider.get('class'),
            properties: Properties.fromJson(collider),
            isClosed: collider.get('closed'),
            points: [for (final point in collider.vecs('points')) point * (1 / pixelsPerUnit)],
          ),
      ];

  final int id, milliseconds;
  final String className;
  final Properties properties;
  final List<FrameCollider> colliders;
}

class MapTileset {
  MapTileset.fromJson(Json json, double pixelsPerUnit)
    : name = json.get('name'),
      className = json.get('class'),
      properties = Properties.fromJson(json),
      _animations = {
        for (final animation in json.objects('animations'))
          animation.get('id'): [
            for (final frame in animation.objects('frames')) TileFrame._(frame, pixelsPerUnit),
          ],
      };

  final String name, className;
  final Properties properties;
  final Map<int, List<TileFrame>> _animations;

  /// What the tile [id] shows at a [time] in milliseconds.
  /// Null unless a frame has a class, properties or colliders of its own.
  TileFrame? frameAt(int id, int time) {
    final frames = _animations[id] ?? const [];
    if (frames.isEmpty) return null;
    // Tiled stops at a frame of no duration.
    var left = frames.last.milliseconds > 0
        ? time % frames.fold<int>(0, (sum, frame) => sum + frame.milliseconds)
        : time;
    return frames.firstWhere((frame) => (left -= frame.milliseconds) < 0, orElse: () => frames.last);
  }
}

/// One map of a world.
class WorldPart {
  WorldPart.fromJson(Json json, double pixelsPerUnit)
    : name = json.get('name'),
      box = json.box('bounds').scaled(1 / pixelsPerUnit),
      background = parseColor(json.get('background')),
      className = json.get('class'),
      properties = Properties.fromJson(json);

  /// Its file's, without the extension.
  final String name;
  final Box box;

  /// 0xAARRGGBB.
  final int? background;
  final String className;
  final Properties properties;
}
