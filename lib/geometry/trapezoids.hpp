// Cuts an area into trapezoids with upright sides, and finds where they meet.
#pragma once

#include "core/segment.hpp"
#include "geometry/edges.hpp"

namespace cellbake {

/// An upright strip of a large area. It is small enough for a core's cache, so the time grows with the area
/// and no faster.
struct Strip {
    std::int64_t left = 0, right = 0;
    /// Without those that run along its sides, since no winding number within it depends on them.
    std::vector<Edge> edges;
};

/// From left to right, side by side. The edges that cross from one to the next are cut there.
std::vector<Strip> stripsOf(std::vector<Edge> edges);

struct Trapezoid {
    Segment top, bottom; ///< Both from left to right.
};

/// A piece of the area's border that belongs to one trapezoid.
struct Stretch {
    Segment segment;
    std::size_t trapezoid = 0;
};

/// The upright line that two trapezoids share.
struct Opening {
    double x = 0, top = 0, bottom = 0;
    std::size_t west = 0, east = 0;
};

struct Trapezoids {
    std::vector<Trapezoid> all;
    std::vector<Opening> openings;
    std::vector<Stretch> border;
    /// For each strip, the index at which its stretches end in `border`.
    std::vector<std::size_t> borderEnds;
};

/// The edges of the strips must be the border of the area: have it on their right, and meet only at ends.
Trapezoids trapezoidsOf(const std::vector<Strip>& strips);

/// `line` runs from left to right.
double heightAt(const Segment& line, double x);

} // namespace cellbake
