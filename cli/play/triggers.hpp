// The properties that the player obeys: `hides`, `shows` and `speed` of zones, and `becomes` of live tiles.
// See docs/player.md.
#pragma once

#include "loader/world.hpp"

#include <map>
#include <string>
#include <vector>

namespace cellbake::play {

/// Whether each of some separate layers is on, by name or path.
using LayerStates = std::map<std::string, bool>;

/// What the zones at one point ask for.
struct Triggers {
    LayerStates layers; ///< Where zones disagree, `shows` wins.
    double speed = 1;   ///< A factor.
};

Triggers triggersAt(const loader::World& world, Vec2 point);

/// Of the live tiles at the point's place and round it, turns the nearest that has `becomes` into that tile.
/// Throws an Error when its tileset has no such tile.
void useTileNear(const loader::World& world, Vec2 point);

/// In Tiled's order, each name once.
std::vector<std::string> separateLayerNames(const Layout& layout);

} // namespace cellbake::play
