// A map that stands where an image should. Tiled draws it as it draws its mini-map.
#pragma once

#include "scene/looks.hpp"
#include "scene/scene.hpp"

namespace cellbake {

/// `scene` is that of `map`, built with `asInTiled` and without animations. Throws a TileFault past a limit.
Image paintMapImage(const tiled::Map& map, const Scene& scene, TileImages& images, PixelBudgets& budgets,
                    Workers& workers);

} // namespace cellbake
