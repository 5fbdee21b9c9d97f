// A pixel is four bytes of RGBA, red lowest, with straight alpha. The rounding is the baker's, and Tiled's.

const opaque = 0xff000000;

/// [top] drawn over [under].
int over(int top, int under) {
  final alpha = top >>> 24, underAlpha = under >>> 24;
  if (alpha == 0) return under;
  if (alpha == 255 || underAlpha == 0) return top;
  if (underAlpha == 255) return premultiplied(top) + _scaled(under, 255 - alpha);
  final topShare = 255 * alpha, underShare = underAlpha * (255 - alpha), whole = topShare + underShare;
  var mixed = (whole + 127) ~/ 255 << 24;
  for (var shift = 0; shift < 24; shift += 8) {
    final sum = (top >>> shift & 255) * topShare + (under >>> shift & 255) * underShare;
    mixed |= (sum + (whole >> 1)) ~/ whole << shift;
  }
  return mixed;
}

int faded(int pixel, double opacity) => pixel & 0xffffff | ((pixel >>> 24) * opacity).round() << 24;

int premultiplied(int pixel) => _scaled(pixel | opaque, pixel >>> 24);

/// Each channel times [factor] / 255, two channels at a time.
int _scaled(int pixel, int factor) {
  const lanes = 0x00ff00ff, half = 0x00800080;
  final even = (pixel & lanes) * factor, odd = (pixel >>> 8 & lanes) * factor;
  return (even + (even >>> 8 & lanes) + half) >>> 8 & lanes | (odd + (odd >>> 8 & lanes) + half) & 0xff00ff00;
}
