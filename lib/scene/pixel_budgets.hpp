#pragma once

#include "core/limits.hpp"
#include "scene/tile_images.hpp"

namespace cellbake {

/// Running totals of the pixels that a scene needs decoded and painted. Maps used as images count too.
struct PixelBudgets {
    Budget decoded{limits::decodedPixels, "px in its images", "bake it in parts"};
    Budget cutouts{limits::cutoutPixels, "px in tiles and images that differ", "bake it in parts"};
    Budget resized{limits::resizedPixels, "px in resized or turned tiles that differ",
                   "give its tile objects fewer or smaller sizes"};
    Budget frames{limits::frames, "frames in its tiles and tile objects", "shorten the animations"};
    Budget drawn{limits::drawnPixels, "px to draw", "bake it in parts"};
};

/// Throws a TileFault when that takes the total past its limit.
inline void spend(Budget& budget, std::size_t amount) {
    if (!budget.spend(amount))
        throw TileFault(budget.refusal());
}

} // namespace cellbake
