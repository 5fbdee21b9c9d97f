#include "geometry/offset.hpp"

#include "core/segment.hpp"

#include <numbers>

namespace cellbake {
namespace {

/// To the left on screen, which is away from a solid.
Vec2 outwardOf(Fixed from, Fixed to) {
    const Vec2 span = (to - from).units();
    return Vec2{span.y, -span.x} * (1 / length(span));
}

/// A grid, with the squares that surely lie wholly in the grown contours.
class Cover {
public:
    /// A square is half a radius wide, so one that an edge runs through is covered.
    Cover(const Box& area, double radius)
        : area_(area), side_(radius / 2), radius_(radius), width_(int(area.size().x / side_) + 2),
          height_(int(area.size().y / side_) + 2), isCovered_(std::size_t(width_) * height_),
          sums_(isCovered_.size()) {}

    void add(const Segment& edge, bool isOfSolid) {
        const double reach = radius_ - side_ * std::numbers::sqrt2 / 2 - 0.002;
        // In short pieces, whose boxes are not much larger than what they cover.
        const int pieces = int(lengthOf(edge) / (4 * radius_)) + 1;
        for (int i = 0; i < pieces; ++i) {
            const Vec2 step = (edge.to - edge.from) * (1.0 / pieces);
            const Rect near =
                squaresUnder(Segment{edge.from + step * i, edge.from + step * (i + 1)}.bounds().grown(reach));
            for (int y = near.top; y < near.bottom; ++y)
                for (int x = near.left; x < near.right; ++x)
                    if (std::uint8_t& isCovered = isCovered_[indexOf(x, y)]; !isCovered)
                        isCovered = distance(edge, centreOf(x, y)) <= reach;
        }
        const Rect rows = squaresUnder(edge.bounds());
        for (int y = rows.top; y < rows.bottom && isOfSolid; ++y) {
            const Vec2 left = centreOf(-1, y);
            if (const int winding = windingOf(edge, left); winding != 0) {
                const Vec2 crossing =
                    edge.from + (edge.to - edge.from) * ((left.y - edge.from.y) / (edge.to.y - edge.from.y));
                sums_[indexOf(squaresUnder({crossing, crossing}).left, y)] -= winding;
            }
        }
    }

    /// Covers the insides of solids. Until now `sums_` held changes of the winding number; from now on it
    /// holds how many squares are not covered above and to the left of each, itself included.
    void finish() {
        for (int y = 0; y < height_; ++y) {
            for (int x = 0, winding = 0, inRow = 0; x < width_; ++x) {
                const std::size_t i = indexOf(x, y);
                winding += sums_[i];
                isCovered_[i] = isCovered_[i] || winding > 0;
                inRow += isCovered_[i] ? 0 : 1;
                sums_[i] = inRow + (y > 0 ? sums_[indexOf(x, y - 1)] : 0);
            }
        }
    }

    bool hides(const Segment& edge) const {
        const Rect near = squaresUnder(edge.bounds().grown(radius_ + cornerTolerance));
        const auto sum = [&](int right, int bottom) { return sums_[indexOf(right - 1, bottom - 1)]; };
        return sum(near.right, near.bottom) - sum(near.left, near.bottom) ==
               sum(near.right, near.top) - sum(near.left, near.top);
    }

    void appendSquares(std::vector<Edge>& edges) const {
        const auto corner = [&](int x, int y) {
            return Fixed::nearest(area_.min + Point{x, y}.vec() * side_);
        };
        for (int y = 0; y < height_; ++y)
            for (int x = 1, first = 0; x < width_; ++x) {
                if (isCovered_[indexOf(x, y)] == isCovered_[indexOf(x - 1, y)])
                    continue;
                if (!isCovered_[indexOf(x, y)])
                    appendEdges(
                        edges,
                        {{corner(first, y), corner(x, y), corner(x, y + 1), corner(first, y + 1)}, true});
                first = x;
            }
    }

private:
    std::size_t indexOf(int x, int y) const { return std::size_t(y) * width_ + x; }
    Vec2 centreOf(int x, int y) const { return area_.min + Vec2{x + 0.5, y + 0.5} * side_; }
    Rect squaresUnder(const Box& box) const {
        const Vec2 low = (box.min - area_.min) * (1 / side_), high = (box.max - area_.min) * (1 / side_);
        return {int(low.x), int(low.y), int(high.x) + 1, int(high.y) + 1};
    }

    Box area_;
    double side_, radius_;
    int width_, height_;
    std::vector<std::uint8_t> isCovered_;
    std::vector<int> sums_;
};

Segment segmentOf(const Contour& contour, std::size_t edge) {
    return {contour.points[edge].pixels(), contour.edgeEnd(edge).pixels()};
}

/// Where most edges lie deep in the grown shape, squares stand in for those, and only the others are grown.
/// False, with nothing added, when that would not pay.
bool appendCrowded(std::vector<Edge>& edges, const std::vector<GrowingContour>& contours, double radius) {
    constexpr double squaresPerEdge = 16;
    Box area;
    std::size_t edgeCount = 0;
    for (const auto& [contour, isSolid] : contours) {
        edgeCount += contour->edgeCount();
        area.add(contour->bounds());
    }
    const double side = radius / 2;
    area = area.grown(2 * radius + 1);
    if (edgeCount == 0 || area.size().x * area.size().y / (side * side) > squaresPerEdge * double(edgeCount))
        return false;
    Cover cover(area, radius);
    for (const auto& [contour, isSolid] : contours)
        for (std::size_t i = 0; i < contour->edgeCount(); ++i)
            cover.add(segmentOf(*contour, i), isSolid);
    cover.finish();

    std::vector<Contour> lines;
    std::size_t keptCount = 0;
    for (const auto& [contour, isSolid] : contours)
        for (std::size_t i = 0; i < contour->edgeCount(); ++i) {
            if (cover.hides(segmentOf(*contour, i)))
                continue;
            if (lines.empty() || lines.back().points.back() != contour->points[i])
                lines.push_back({{contour->points[i]}, false});
            lines.back().points.push_back(contour->edgeEnd(i));
            ++keptCount;
        }
    if (2 * keptCount > edgeCount)
        return false;
    cover.appendSquares(edges);
    for (const Contour& line : lines)
        appendGrown(edges, line, false, radius);
    return true;
}

} // namespace

std::vector<Edge> grownEdges(const std::vector<GrowingContour>& contours, double radius) {
    std::vector<Edge> edges;
    if (!appendCrowded(edges, contours, radius))
        for (const auto& [contour, isSolid] : contours)
            appendGrown(edges, *contour, isSolid, radius);
    return edges;
}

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
