import 'errors.dart';
import 'geometry.dart';
import 'manifest.dart';
import 'textures.dart';
import 'xml.dart';

/// The frames of a tile or a tile object, and the places where they show. All is in pixels.
class TileAnimation {
  TileAnimation(Element an, Manifest manifest)
    : atlasFile = an.text('src').replaceFirst(manifest.srcPrefix, ''),
      _loops = an.text('loop') != '0',
      size = Vec(an.number('w'), an.number('h')),
      cover = an.text('y').isEmpty ? null : DrawKey.of(an, manifest),
      places = [for (final ps in an.children('ps')) Vec(ps.number('x'), ps.number('y'))] {
    final (width, height, rim) = (size.x, size.y, manifest.bleed);
    for (final fr in an.children('fr')) {
      final milliseconds = (fr.number('dr') * 1000).round();
      require(milliseconds > 0, 'a frame has no duration');
      _ends.add((_ends.lastOrNull ?? 0) + milliseconds);
      final (left, top) = (fr.number('cl') * (width + 2 * rim), fr.number('rw') * (height + 2 * rim));
      _frames.add(Box(left + rim, top + rim, width, height));
    }
    require(_frames.isNotEmpty, 'an animation has no frames');
  }

  final String atlasFile;
  final bool _loops;
  final Vec size;

  /// Set for a part of a plane that Tiled draws over a sprite, and that is drawn among the sprites.
  final DrawKey? cover;

  /// Top-left corners.
  final List<Vec> places;
  final _frames = <Box>[];

  /// When each frame ends, in milliseconds.
  final _ends = <int>[];

  /// Valid while a cell that lists the animation is awake.
  late Texture atlas;

  void attach(Texture texture) {
    final whole = Box(0, 0, texture.size.x, texture.size.y);
    require(_frames.every(whole.containsRectangle), 'a frame lies outside $atlasFile');
    atlas = texture;
  }

  /// The part of the atlas that shows at a time on the map's clock, in milliseconds.
  Box frameAt(int time) {
    final inPeriod = _loops ? time % _ends.last : time;
    var index = 0;
    while (index + 1 < _ends.length && inPeriod >= _ends[index]) {
      index++;
    }
    return _frames[index];
  }
}
