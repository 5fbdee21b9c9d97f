#pragma once

#include "core/limits.hpp"

namespace cellbake::tiled {

/// Running totals for a map, or for all the maps of a world. They are needed because compression, templates
/// and classes let a small file expand to any size.
struct Budgets {
    Budget tiles{limits::mapTiles, "tiles", "bake it in parts"};
    Budget placedTiles{limits::placedTiles, "placed tiles", "bake it in parts"};
    Budget objects{limits::objects, "objects", "bake it in parts"};
    Budget points{limits::shapePoints, "points in its polygons and polylines", "simplify them"};
    Budget values{limits::mapValues, "property values, with those that are inherited",
                  "give its classes and templates fewer members, or bake it in parts"};
};

} // namespace cellbake::tiled
