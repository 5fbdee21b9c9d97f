#pragma once

#include "core/allowance.hpp"
#include "core/limits.hpp"

namespace cellbake::tiled {

/// What a map, or all the maps of a world, may unfold to. Compression, templates and classes let a small file
/// stand for any amount.
struct Totals {
    Allowance tiles{limits::mapTiles, "tiles", "bake it in parts"};
    Allowance placedTiles{limits::placedTiles, "placed tiles", "bake it in parts"};
    Allowance objects{limits::objects, "objects", "bake it in parts"};
    Allowance points{limits::shapePoints, "points in its polygons and polylines", "simplify them"};
    Allowance values{limits::mapValues, "property values, with those that are inherited",
                     "give its classes and templates fewer members, or bake it in parts"};
};

} // namespace cellbake::tiled
