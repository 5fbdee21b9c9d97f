// Cuts an area into trapezoids with upright sides, and finds where they meet.
#pragma once

#include "core/segment.hpp"
#include "geometry/edges.hpp"

#include <deque>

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

/// Two trapezoids that share an upright line.
struct Opening {
    std::uint32_t west = 0, east = 0;
};

/// A large area has millions, so what follows from their corners is not kept twice.
struct Trapezoids {
    /// A stretch of the border.
    struct BorderPiece {
        static constexpr std::uint32_t top = -1, bottom = -2;

        std::uint32_t trapezoid;
        std::uint32_t side; ///< One of those two, or else an index in `uprights`.
    };
    struct StripEnd {
        std::size_t trapezoids = 0, border = 0;
    };

    /// By their left sides. In small blocks, which reuse the memory that earlier work has freed.
    std::deque<Trapezoid> all;
    std::vector<Opening> openings;
    std::vector<BorderPiece> border;
    std::vector<Segment> uprights;
    /// For each strip, the indices at which its own end in `all` and `border`.
    std::vector<StripEnd> stripEnds;

    Stretch stretch(std::size_t index) const;
    /// From top to bottom.
    Segment lineOf(Opening opening) const;
};

/// The edges of the strips must be the border of the area: have it on their right, and meet only at ends.
/// They are used up.
Trapezoids trapezoidsOf(std::vector<Strip>& strips);

/// `line` runs from left to right.
double heightAt(const Segment& line, double x);

} // namespace cellbake
