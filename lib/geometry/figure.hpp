// Distances between points, segments and figures, in px.
#pragma once

#include "core/segment.hpp"

#include <vector>

namespace cellbake {

/// The shortest way from `a` to `b`, which has no length where they cross.
Segment shortestBetween(const Segment& a, const Segment& b);

/// A point, a line or an area.
struct Figure {
    std::vector<Vec2> points; ///< At least one.
    bool closed = false;

    /// A point has one side of no length.
    std::vector<Segment> sides() const;
    bool encloses(Vec2 point) const { return closed && windingOf(points, point) % 2 != 0; }
};

} // namespace cellbake
