import 'geometry.dart';
import 'objects.dart';
import 'properties.dart';

/// A text object's style with Tiled's defaults, and its place in pixels.
class TextLook {
  TextLook(this._entity, this._pixelsPerUnit);

  final MapEntity _entity;
  final double _pixelsPerUnit;

  Map<String, String> get _style => _entity.textStyle;

  String get text => _entity.text!;

  /// Null for the platform's own.
  String? get family => _style['fontfamily'] == 'sans-serif' ? null : _style['fontfamily'];
  double get size => double.tryParse(_style['pixelsize'] ?? '') ?? 16;
  int get color {
    final color = parseColor(_style['color'] ?? '') ?? 0xff000000;
    return ((color >>> 24) * _entity.textOpacity).round() << 24 | color & 0xffffff;
  }

  bool get wraps => _style['wrap'] == '1';
  bool get isBold => _style['bold'] == '1';
  bool get isItalic => _style['italic'] == '1';
  bool get isUnderlined => _style['underline'] == '1';
  bool get isStruckOut => _style['strikeout'] == '1';
  bool get hasKerning => _style['kerning'] != '0';

  /// `left`, `center`, `right` or `justify`.
  String get alignment => _style['halign'] ?? 'left';

  /// The box's own top-left, about which it is turned by [angle].
  Vec get corner => (_entity.points.firstOrNull ?? _entity.box.topLeft) * _pixelsPerUnit;
  double get angle => _entity.rotation;

  /// The size of the box before it is turned.
  Vec get box =>
      switch (_entity.points) {
        [final first, final second, final third, _] => Vec(
          first.distanceTo(second),
          second.distanceTo(third),
        ),
        _ => Vec(_entity.box.width, _entity.box.height),
      } *
      _pixelsPerUnit;

  /// Where in the box lines of this [extent] begin.
  Vec cornerOfText(Vec extent) {
    const shares = {'center': 0.5, 'right': 1.0, 'bottom': 1.0};
    final room = box - extent;
    return Vec(room.x * (shares[alignment] ?? 0), room.y * (shares[_style['valign']] ?? 0));
  }
}
