#pragma once

#include "core/space.hpp"
#include "lint/options.hpp"

#include <bitset>

namespace cellbake::lint {

/// The map, layer or object that a finding is about. It outlives the map.
struct Blame {
    std::string file;
    int line = 0;
    int object = 0; ///< Its id in Tiled; 0 for none.
    std::string name, layer;
    std::string label; ///< Such as `"chest" (object 6)` or `layer "Walls"`.
    std::bitset<kindNames.size()> accepted;

    /// What stays the same when it is moved or renamed, as far as the map has ids.
    std::string identity() const { return object != 0 ? "object " + std::to_string(object) : label; }
};

/// How a body gets off the map.
struct Escape {
    /// The walks from the start to the edge. A teleport leads from each to the next.
    std::vector<std::vector<Vec2>> legs;
    /// Between the walls on either side of the finding's point. None when the body passes no walls.
    std::optional<double> width;
    std::optional<Blame> lastPassed; ///< Of the areas that are as thin as a doorway.
};

struct Finding {
    Kind kind = Kind::nearMiss;
    Blame blame;
    std::optional<Vec2> point; ///< In world space. A map or a layer has none.
    std::string message;       ///< Follows the label of `blame`.
    std::string detail{};      ///< Tells it from the other findings of this kind and blame.
    std::optional<Escape> escape{};
};

using Findings = std::vector<Finding>;

} // namespace cellbake::lint
