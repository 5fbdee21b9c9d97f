// Moves a body along the awake walls, for a game that has no physics engine.
#pragma once

#include "loader/queries.hpp"

#include <functional>

namespace cellbake::loader {

struct Circle {
    Vec2 centre;
    double radius = 0;
};

struct Contact {
    Wall wall;
    Vec2 point;  ///< On the wall.
    Vec2 normal; ///< Of length 1, from the wall to the body. A floor has a negative y.
    /// Whether the body is on the side that a one-sided chain blocks: outside a closed outline, or above a
    /// line that was drawn from left to right.
    bool isFront = false;
};

struct Slide {
    Vec2 moved;                    ///< Add this to the body's position.
    std::vector<Contact> contacts; ///< The walls that pushed, turned or stopped the body, in turn.
};

/// Whether a wall blocks. One that blocks from one side only lets go of a body that is part way through it.
using WallFilter = std::function<bool(const Contact&)>;

/// Moves the body until it touches a wall, and then what is left of the move along that wall. A body that
/// overlaps a wall is first pushed out, to the side that its centre is on.
Slide slide(const World& world, const Box& body, Vec2 move, const WallFilter& blocks = {});
Slide slide(const World& world, const Circle& body, Vec2 move, const WallFilter& blocks = {});

} // namespace cellbake::loader
