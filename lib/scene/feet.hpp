// A tree may be drawn in several tiles. They hide the same actors only if they share the foot of the trunk.
#pragma once

#include "scene/paint.hpp"

namespace cellbake {

/// A sorted tile that fills one place of an orthogonal grid, and so may be a part of something larger.
struct TilePart {
    SceneTile* tile;
    bool blocks; ///< Then it is on the ground itself.
};

/// Gives each part the foot of what it stands on: the tile below that its picture runs into, or the trunk
/// that it overhangs. The parts are of one map, in Tiled's order.
void shareFeet(std::span<const TilePart> parts, const Art& art, Silhouettes& silhouettes);

} // namespace cellbake
