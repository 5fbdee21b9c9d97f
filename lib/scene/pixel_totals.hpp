#pragma once

#include "core/allowance.hpp"
#include "core/limits.hpp"
#include "scene/tile_images.hpp"

namespace cellbake {

/// What a scene may ask of the steps that decode and paint. The maps that it uses as images count too.
struct PixelTotals {
    Allowance decoded{limits::decodedPixels, "px in its images", "bake it in parts"};
    Allowance cutouts{limits::cutoutPixels, "px in tiles and images that differ", "bake it in parts"};
    Allowance resized{limits::resizedPixels, "px in resized or turned tiles that differ",
                      "give its tile objects fewer or smaller sizes"};
    Allowance frames{limits::frames, "frames in its tiles and tile objects", "shorten the animations"};
    Allowance drawn{limits::drawnPixels, "px to draw", "bake it in parts"};
};

/// Throws a TileFault when that takes the total past its limit.
inline void spend(Allowance& allowance, std::size_t amount) {
    if (!allowance.spend(amount))
        throw TileFault(allowance.refusal());
}

} // namespace cellbake
