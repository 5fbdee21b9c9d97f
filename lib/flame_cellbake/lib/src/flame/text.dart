import 'dart:ui';

import '../core/geometry.dart';
import '../core/objects.dart';
import '../core/text_look.dart';

final _laidOut = Expando<(TextLook, Paragraph)>();

/// Draws a text object, moved by [shift], on a canvas whose unit is the map's pixel.
void drawText(Canvas canvas, MapEntity entity, double pixelsPerUnit, Vec shift, Paint paint) {
  final (look, paragraph) = _laidOut[entity] ??= _layOut(TextLook(entity, pixelsPerUnit));
  final isPlain = paint.color.a == 1 && paint.colorFilter == null && paint.blendMode == BlendMode.srcOver;
  final inBox = look.cornerOfText(Vec(paragraph.width, paragraph.height));
  canvas
    ..save()
    ..translate(look.corner.x + shift.x, look.corner.y + shift.y)
    ..rotate(look.angle)
    ..translate(inBox.x, inBox.y);
  final bounds = Rect.fromLTWH(0, 0, paragraph.width, paragraph.height).inflate(look.size);
  if (!isPlain) canvas.saveLayer(bounds, paint);
  canvas.drawParagraph(paragraph, Offset.zero);
  if (!isPlain) canvas.restore();
  canvas.restore();
}

(TextLook, Paragraph) _layOut(TextLook look) {
  final style = TextStyle(
    color: Color(look.color),
    fontFamily: look.family,
    fontSize: look.size,
    fontWeight: look.isBold ? FontWeight.bold : FontWeight.normal,
    fontStyle: look.isItalic ? FontStyle.italic : FontStyle.normal,
    fontFeatures: look.hasKerning ? null : const [FontFeature.disable('kern')],
    decorationColor: Color(look.color),
    decoration: TextDecoration.combine([
      if (look.isUnderlined) TextDecoration.underline,
      if (look.isStruckOut) TextDecoration.lineThrough,
    ]),
  );
  final align = TextAlign.values.asNameMap()[look.alignment] ?? TextAlign.left;
  final builder =
      ParagraphBuilder(ParagraphStyle(textAlign: align, fontFamily: look.family, fontSize: look.size))
        ..pushStyle(style)
        ..addText(look.text);
  final paragraph = builder.build()..layout(const ParagraphConstraints(width: double.infinity));
  paragraph.layout(
    ParagraphConstraints(width: look.wraps ? look.box.x : paragraph.maxIntrinsicWidth.ceilToDouble()),
  );
  return (look, paragraph);
}
