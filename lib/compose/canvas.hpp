// Paints bitmaps over each other.
#pragma once

#include "compose/bitmaps.hpp"

#include <variant>

namespace cellbake {

struct Stroke {
    const Bitmap* bitmap;
    Point at;  ///< The bitmap's top-left on the canvas.
    Rect area; ///< The part of the canvas to paint, inside both it and the bitmap.
};

/// Pixels as palette indices where 256 colours are enough, which is much quicker to paint and to compress.
using Painting = std::variant<IndexedImage, Image>;

/// `isCovered`: opaque strokes fill the whole canvas.
Painting paintStrokes(Size size, std::span<const Stroke> strokes, BlendMode mode, bool isCovered);

} // namespace cellbake
