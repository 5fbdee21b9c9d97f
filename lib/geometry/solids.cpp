#include "geometry/solids.hpp"

#include "geometry/coverage.hpp"

#include <optional>
#include <set>

namespace cellbake {
namespace {

/// A quick proof that a loop is simple: seen from its centre, it goes round once and never turns back.
bool isStarShaped(const Contour& loop) {
    Vec2 centre;
    for (const Fixed point : loop.points)
        centre = centre + (point - loop.points[0]).units() * (1.0 / double(loop.points.size()));
    const double winding = std::copysign(1.0, loop.area());
    int turns = 0;
    for (std::size_t i = 0; i < loop.points.size(); ++i) {
        const Vec2 from = (loop.points[i] - loop.points[0]).units() - centre;
        const Vec2 to = (loop.edgeEnd(i) - loop.points[0]).units() - centre;
        // Every edge must stand clear of the centre, or the loop may be a line thickened by rounding.
        if (cross(from, to) * winding <= 2 * length(to - from))
            return false;
        turns += from.y < 0 && to.y >= 0 ? 1 : 0;
    }
    return turns == 1;
}

/// The two points of a loop that lie furthest apart, when all others lie on the line between them.
std::optional<Contour> asStraightLine(const Contour& loop) {
    const auto furthestFrom = [&](Fixed origin) {
        return *std::max_element(loop.points.begin(), loop.points.end(), [&](Fixed a, Fixed b) {
            return length((a - origin).units()) < length((b - origin).units());
        });
    };
    const Fixed end = furthestFrom(loop.points[0]), start = furthestFrom(end);
    const Vec2 span = (end - start).units();
    for (const Fixed point : loop.points)
        if (std::abs(cross(span, (point - start).units())) > 2 * length(span))
            return std::nullopt;
    return Contour{{start, end}, false};
}

/// The spikes and slivers of `shape` that enclose nothing, and so are not among its `loops`, as they were
/// drawn.
std::vector<Contour> leftOut(const Contour& shape, const std::vector<Contour>& loops,
                             const CrossingCounter& count) {
    constexpr double reach = 0.005; // Above what rounding moves an edge by.
    std::vector<Segment> drawn, kept;
    appendSegments(drawn, shape);
    for (const Contour& loop : loops)
        appendSegments(kept, loop);
    const Coverage coverage(std::move(kept));
    std::vector<Contour> lines;
    for (const Segment& edge : drawn) {
        const auto onEdge = [&](Vec2 point) {
            return Fixed::nearest(length(point - edge.from) < 10 * reach ? edge.from
                                  : length(point - edge.to) < 10 * reach ? edge.to
                                                                         : point);
        };
        // The two edges of a spike cancel before crossings are counted, so where it crosses the loops is
        // found and counted only here.
        const std::vector<Segment> parts = coverage.uncovered(edge, reach);
        if (count)
            count(std::max<std::int64_t>(0, std::ssize(parts) - 1) +
                  coverage.neighbourCount(edge, reach) / neighboursPerCrossing);
        for (const Segment& part : parts) {
            if (lines.empty() || lines.back().points.back() != onEdge(part.from))
                lines.push_back({{onEdge(part.from)}, false});
            lines.back().points.push_back(onEdge(part.to));
        }
    }
    return lines;
}

} // namespace

std::vector<Contour> untangled(std::span<const Vec2> points, bool closed, const CrossingCounter& count) {
    Contour shape{{}, closed};
    shape.points.reserve(points.size());
    for (const Vec2 point : points)
        if (const Fixed fixed = Fixed::nearest(point); shape.points.empty() || fixed != shape.points.back())
            shape.points.push_back(fixed);
    if (closed && shape.points.size() > 1 && shape.points.back() == shape.points.front())
        shape.points.pop_back();
    if (shape.points.size() < 2)
        return {};
    if (!closed)
        return {std::move(shape)};
    if (shape.area() < 0)
        shape.reverse();
    if (isStarShaped(shape))
        return {std::move(shape)};
    if (auto line = asStraightLine(shape))
        return {std::move(*line)};

    std::vector<Edge> edges;
    appendEdges(edges, shape);
    std::vector<Contour> loops = filledArea(edges, FillRule::evenOdd, count);
    double filled = 0, perimeter = 0;
    for (const Contour& loop : loops)
        filled += loop.area();
    for (const Edge& edge : edges)
        perimeter += length((edge.to - edge.from).units());
    // If filling adds no corner and keeps the area, the shape does not cross itself, and stays as it was
    // drawn.
    const std::set<Fixed> drawn(shape.points.begin(), shape.points.end());
    const bool hasNewCorner = std::any_of(loops.begin(), loops.end(), [&](const Contour& loop) {
        return std::any_of(loop.points.begin(), loop.points.end(),
                           [&](Fixed point) { return !drawn.contains(point); });
    });
    if (!loops.empty() && !hasNewCorner && std::abs(filled - shape.area()) <= 2 * perimeter)
        return {std::move(shape)};
    if (loops.empty())
        return joinedLines(edges);
    for (Contour& line : leftOut(shape, loops, count))
        loops.push_back(std::move(line));
    return loops;
}

} // namespace cellbake
