// Straight lines in px: how far a point is from one, and whether a ring of them holds it.
#pragma once

#include "core/space.hpp"

namespace cellbake {

struct Segment {
    Vec2 from, to;

    Box bounds() const {
        Box box{from, from};
        box.add(to);
        return box;
    }
};

inline double lengthOf(const Segment& segment) {
    return length(segment.to - segment.from);
}

inline Vec2 middleOf(const Segment& segment) {
    return (segment.from + segment.to) * 0.5;
}

inline Vec2 nearestOn(const Segment& segment, Vec2 point) {
    const Vec2 span = segment.to - segment.from;
    if (span == Vec2{})
        return segment.from;
    return segment.from + span * std::clamp(dot(point - segment.from, span) / dot(span, span), 0.0, 1.0);
}

inline double distance(const Segment& segment, Vec2 point) {
    return length(nearestOn(segment, point) - point);
}

/// What an edge adds to the number of times that its ring runs clockwise round `point`. Only an edge that
/// passes to the right of the point adds anything.
inline int windingOf(const Segment& edge, Vec2 point) {
    const auto [from, to] = edge;
    if ((from.y <= point.y) == (to.y <= point.y))
        return 0;
    // Measured from the upper end, so that two rings agree about the edge that they share.
    const Vec2 top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
    if (cross(bottom - top, point - top) <= 0)
        return 0;
    return from.y < to.y ? 1 : -1;
}

/// 1 inside a ring that runs clockwise on screen, -1 inside one that runs the other way, and else 0.
inline int windingOf(std::span<const Vec2> ring, Vec2 point) {
    int turns = 0;
    for (std::size_t i = 0; i < ring.size(); ++i)
        turns += windingOf(Segment{ring[i == 0 ? ring.size() - 1 : i - 1], ring[i]}, point);
    return turns;
}

} // namespace cellbake
