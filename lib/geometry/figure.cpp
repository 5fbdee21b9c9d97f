#include "geometry/figure.hpp"

namespace cellbake {

Segment shortestBetween(const Segment& a, const Segment& b) {
    const auto side = [](const Segment& line, Vec2 point) {
        return cross(line.to - line.from, point - line.from);
    };
    const double from = side(b, a.from), to = side(b, a.to);
    if (from * to < 0 && side(a, b.from) * side(a, b.to) < 0) {
        const Vec2 crossing = a.from + (a.to - a.from) * (from / (from - to));
        return {crossing, crossing};
    }
    return std::min({Segment{a.from, nearestOn(b, a.from)}, Segment{a.to, nearestOn(b, a.to)},
                     Segment{nearestOn(a, b.from), b.from}, Segment{nearestOn(a, b.to), b.to}},
                    [](const Segment& one, const Segment& other) { return lengthOf(one) < lengthOf(other); });
}

std::vector<Segment> Figure::sides() const {
    std::vector<Segment> all;
    for (std::size_t i = 1; i < points.size(); ++i)
        all.push_back({points[i - 1], points[i]});
    if (closed || all.empty())
        all.push_back({points.back(), points.front()});
    return all;
}

} // namespace cellbake
