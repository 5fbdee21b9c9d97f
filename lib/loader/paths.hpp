// Shortest paths on the walk grid, across the whole map.
#pragma once

#include "loader/world.hpp"

#include <functional>

namespace cellbake::loader {

struct PathOptions {
    /// A diagonal step is as long as √2 others. It is taken only where both ways round its corner are open.
    Diagonals diagonal = Diagonals::no;
    /// Multiplies the length of a step. Infinity forbids it. It must not change the world.
    std::function<double(Place from, Place to)> cost{};
    /// The least that `cost` ever gives: 0 or more. The higher it is, the sooner the path is found.
    double leastCost = 1;
};

/// A cheapest path, with both of its ends. Empty when there is none, or when an end is blocked.
/// Throws an Error as `isBlocked` does, and when a cost is less than `leastCost`.
std::vector<Place> findPath(const World& world, Place from, Place to, const PathOptions& options = {});

} // namespace cellbake::loader
