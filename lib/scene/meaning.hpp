// Which classes and properties pass from tiles and layers to walls and zones.
#pragma once

#include "format/options.hpp"
#include "tiled/model.hpp"

namespace cellbake {

/// The property with which a designer accepts what `lint` finds. It means nothing to a game.
inline constexpr std::string_view acceptProperty = "lint-accept";

struct Meaning {
    std::string className;
    Properties properties;

    bool empty() const { return className.empty() && properties.empty(); }
    /// What `inner` says wins: its class if it has one, and its properties by name.
    Meaning with(const Meaning& inner) const;
};

/// Without what serves only to draw: the high rule's classes and properties, and old animation frames.
Meaning meaningOf(const BakeOptions& options, const std::string& className, Properties properties);

/// What a tile hands to its walls. Other properties would split a floor of ice and mud into many outlines.
Meaning forWalls(const BakeOptions& options, Meaning tile);

} // namespace cellbake
