// Questions about places, answered from the cells that are awake. A wall is a line, and a zone an area.
#pragma once

#include "loader/world.hpp"

namespace cellbake::loader {

/// Valid until its cell or entity sleeps.
struct Wall {
    const Piece* piece = nullptr;
    const Entity* entity = nullptr; ///< The tile object whose collider this is, if it is one.
};

struct RayHit {
    Wall wall;
    Vec2 point;
    Vec2 normal; ///< Of length 1, on the side that the ray came from.
    double distance = 0;
};

/// The pieces with an edge in or on `box`, each once.
std::vector<Wall> wallsTouching(const World& world, const Box& box);

/// The first edge on the way from `from` to `to`, met from either side. An edge that is parallel to the ray
/// is never hit.
std::optional<RayHit> castRay(const World& world, Vec2 from, Vec2 to);

// Zones are valid until their cell sleeps.

/// A point on an edge belongs to the zone that lies right of it, or below it.
std::vector<const Zone*> zonesAt(const World& world, Vec2 point);

/// The zones that touch `box`. Of a zone that spans several cells, only one cell's part is given.
std::vector<const Zone*> zonesAt(const World& world, const Box& box);

} // namespace cellbake::loader
