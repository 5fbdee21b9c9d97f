// Paints stamps over each other.
#pragma once

#include "bake/stamps.hpp"

namespace cellbake {

struct Stroke {
    const Stamp* stamp;
    Point at;  ///< The stamp's top-left on the canvas.
    Rect area; ///< The part of the canvas to paint, inside both it and the stamp.
};

/// Goes straight from each stamp's palette to the canvas's, a byte for each pixel.
/// Nothing when that takes more than 256 colours. `isCovered`: opaque strokes fill the whole canvas.
std::optional<IndexedImage> paintIndexed(Size size, const std::vector<Stroke>& strokes, bool isCovered);

Image paintTruecolour(Size size, const std::vector<Stroke>& strokes, BlendMode mode);

} // namespace cellbake
