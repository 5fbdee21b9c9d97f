import 'draw_list.dart';
import 'manifest.dart';

/// Planes and tiers that follow each other and are drawn alike. A reduced view flattens them into one picture.
class Sheet {
  Sheet._(this.style, {required this.isHigh});

  final DrawStyle style;
  final bool isHigh;

  /// Whether a tier, or the sprites among the actors, are part of it.
  var hasSprites = false;

  /// The plane, if the sheet is an image that repeats.
  Plane? get repeating => switch (style) {
    final Plane plane when plane.repeating != null => plane,
    _ => null,
  };

  /// Whether what has this style could be a part of the sheet.
  bool takes(DrawStyle other, {required bool isHigh}) =>
      other == style ||
      (isHigh == this.isHigh &&
          [style, other].every((it) => it.blend == 'normal' && !(it is Plane && it.repeating != null)) &&
          other.parallax == style.parallax &&
          (!style.hasParallax || other.parallaxOrigin == style.parallaxOrigin));
}

/// The sheets of a map.
class Sheets {
  Sheets(Manifest manifest) {
    final (down, high) = (<DrawStyle>[], <DrawStyle>[]);
    for (var under = 0; under <= manifest.planes.length; under++) {
      for (final tier in manifest.tiers.where((tier) => tier.planesUnder == under && !tier.isAmongActors)) {
        (tier.isHigh ? high : down).add(tier);
      }
      if (manifest.planes.elementAtOrNull(under) case final plane?) (plane.isHigh ? high : down).add(plane);
    }
    down.addAll([DrawStyle.plain, ...manifest.tiers.where((tier) => tier.isAmongActors)]);
    for (final (styles, isHigh) in [(down, false), (high, true)]) {
      for (final style in styles) {
        if (all.isEmpty || !all.last.takes(style, isHigh: isHigh)) all.add(Sheet._(style, isHigh: isHigh));
        _byStyle[style] = all.last..hasSprites |= style is! Plane;
      }
    }
  }

  /// In draw order.
  final all = <Sheet>[];
  final _byStyle = <DrawStyle, Sheet>{};

  /// A cover goes with the sprite under it, if that is drawn as its own plane is.
  Sheet of(Drawing drawing) {
    final Drawing(:style, :key) = drawing;
    if (style is Plane && key != DrawKey.none) {
      final ofSprite = _byStyle[key.style]!;
      if (ofSprite.takes(style, isHigh: style.isHigh)) return ofSprite;
    }
    return _byStyle[style]!;
  }
}
