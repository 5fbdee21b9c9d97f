// Which classes and properties pass from tiles and layers to walls and zones.
#pragma once

#include "format/options.hpp"
#include "tiled/model.hpp"

namespace cellbake {

/// The properties that only `lint` reads. They mean nothing to a game, and are not baked.
inline constexpr std::string_view acceptProperty = "lint-accept", roomProperty = "lint-room";
bool servesOnlyLint(const Property& property);

struct Meaning {
    std::string className;
    Properties properties;

    bool empty() const { return className.empty() && properties.empty(); }
    /// This meaning with `inner` laid over it: its class wins if it has one, and so does each of its
    /// properties.
    Meaning with(const Meaning& inner) const;
};

/// Leaves out what only controls drawing: the classes and properties of the high rule, and the properties by
/// which old maps animate a tile.
Meaning meaningOf(const BakeOptions& options, const std::string& className, Properties properties);

/// What a tile gives to its walls: its class, and the properties that --collision-property names. Other
/// properties would split a floor of ice and mud into many outlines.
Meaning forWalls(const BakeOptions& options, Meaning tile);

} // namespace cellbake
