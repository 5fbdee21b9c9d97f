// Collision questions, answered from the cells that are awake. An outline is a line, with no inside.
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

/// The first edge on the way from `from` to `to`, met from either side. One that lies along the ray is
/// passed.
std::optional<RayHit> castRay(const World& world, Vec2 from, Vec2 to);

} // namespace cellbake::loader
