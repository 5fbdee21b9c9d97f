#include "geometry/offset.hpp"

#include <numbers>

namespace cellbake {
namespace {

/// To the left on screen, which is away from a solid.
Vec2 outwardOf(Fixed from, Fixed to) {
    const Vec2 span = (to - from).units();
    return Vec2{span.y, -span.x} * (1 / length(span));
}

} // namespace

void appendGrown(std::vector<Edge>& edges, const Contour& contour, bool isSolid, double radius) {
    std::vector<Fixed> ring = contour.points;
    if (!isSolid) { // A line is a solid of no width: there and back.
        if (contour.closed)
            ring.push_back(ring.front());
        ring.reserve(2 * ring.size());
        for (std::size_t i = ring.size() - 1; i > 1; --i)
            ring.push_back(ring[i - 1]);
    }
    // A right angle takes a whole number of steps, so that upright gaps keep their exact width.
    constexpr double rightAngle = std::numbers::pi / 2;
    const double step =
        rightAngle / std::ceil(rightAngle / (2 * std::acos(radius / (radius + cornerTolerance))));

    Contour grown{{}, true};
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Fixed corner = ring[i];
        const Vec2 before = outwardOf(ring[(i + ring.size() - 1) % ring.size()], corner),
                   after = outwardOf(corner, ring[(i + 1) % ring.size()]);
        const auto add = [&](Vec2 offset) {
            if (const Fixed point = corner + Fixed::nearest(offset);
                grown.points.empty() || grown.points.back() != point)
                grown.points.push_back(point);
        };
        const double angle =
            before == after * -1 ? std::numbers::pi : std::atan2(cross(before, after), dot(before, after));
        if (angle < 0) {
            // Through the corner itself, so that the bands along both edges stay whole, however short.
            add(before * radius);
            add({});
            add(after * radius);
            continue;
        }
        // Tangents of the circle, so that a body never overlaps the wall.
        const int steps = std::max(1, int(std::ceil(angle / step - 1e-9)));
        const double half = angle / steps / 2;
        for (int k = 0; k < steps; ++k) {
            const double turned = (2 * k + 1) * half;
            add((before * std::cos(turned) + Vec2{-before.y, before.x} * std::sin(turned)) *
                (radius / std::cos(half)));
        }
    }
    appendEdges(edges, grown);
}

} // namespace cellbake
