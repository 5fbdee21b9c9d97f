// The walk to a point that was clicked.
#pragma once

#include "loader/world.hpp"

namespace cellbake::play {

/// The place at the point and those round it, the nearest first.
std::vector<Place> placesByNearness(const TileGrid& grid, Vec2 point);

class Errand {
public:
    Errand() = default;
    /// It is done at once when no path leads there. Throws an Error as `findPath` does.
    Errand(const loader::World& world, Vec2 from, Vec2 to);

    bool isDone() const { return stops_.empty(); }
    /// The centres of the places that are still ahead, the next one last.
    const std::vector<Vec2>& stops() const { return stops_; }

    /// Call it once for each step. Gives the velocity of a character that is at `feet`.
    Vec2 steer(Vec2 feet, double speed);

private:
    std::vector<Vec2> stops_;
    double nearest_ = Box::infinity; ///< How near the character has come to the next stop.
    int stepsInVain_ = 0, stopsMissed_ = 0;
};

} // namespace cellbake::play
