#include "lint/floor.hpp"

#include "geometry/offset.hpp"
#include "geometry/solids.hpp"

namespace cellbake::lint {
namespace {

/// In radii. Above the root of 2, so that a body reaches what lies in a square corner.
constexpr double reach = 1.5;

std::vector<Edge> groundLessWalls(const Level& level, const std::vector<Edge>& ground,
                                  const std::vector<const Thing*>& plugs) {
    const double radius = level.body - squeeze;
    std::vector<Edge> edges;
    for (const Wall& wall : level.walls) {
        if (wall.mayBeOpen())
            continue;
        for (const auto* contours : {&wall.solids, &wall.lines})
            for (const Contour& contour : *contours)
                appendGrown(edges, contour, contours == &wall.solids, radius);
    }
    for (const Thing* plug : plugs)
        for (const Contour& contour : untangled(plug->figure.points, plug->figure.closed))
            appendGrown(edges, contour, false, radius);
    for (Edge& edge : edges)
        std::swap(edge.from, edge.to);
    edges.insert(edges.end(), ground.begin(), ground.end());
    return edges;
}

} // namespace

// The rim lets an escape end off the map, and is too thin to lead round a wall that ends at the map's edge.
Floor::Floor(const Level& level, const std::vector<const Thing*>& plugs)
    : level_(level), ground_(level.groundEdges(std::min(1.0, level.body / 2))),
      region_(groundLessWalls(level, ground_, plugs), level.effort.forSteps(), level.workers) {}

std::vector<Stretch> Floor::exits() const {
    std::vector<Segment> rim;
    rim.reserve(ground_.size());
    for (const auto& [from, to] : ground_)
        rim.push_back({from.pixels(), to.pixels()});
    const SegmentTree tree(rim);
    std::vector<Stretch> exits;
    for (const Stretch& stretch : region_.border()) {
        const auto [from, to] = stretch.segment;
        bool isOnRim = false;
        tree.forEachNear({from, from}, squeeze, [&, from = from, to = to](std::size_t i) {
            isOnRim |= std::max(distance(rim[i], from), distance(rim[i], to)) <= squeeze;
        });
        if (isOnRim)
            exits.push_back(stretch);
    }
    return exits;
}

bool Floor::isInSight(Vec2 from, Vec2 to) const {
    const double span = length(to - from);
    if (span <= level_.body)
        return true;
    return level_.isClear({from, from + (to - from) * std::max(0.0, 1 - sunk / span)});
}

std::vector<Spot> Floor::spotsTouching(const Figure& figure) const {
    std::map<std::size_t, std::pair<double, Spot>> nearestByPart;
    region_.forEachSpotNear(figure, reach * level_.body + sunk, [&](const Spot& spot, Vec2 touched) {
        const double span = length(touched - spot.point);
        const auto known = nearestByPart.find(region_.partOf(spot.trapezoid));
        if ((known == nearestByPart.end() || span < known->second.first) && isInSight(spot.point, touched))
            nearestByPart[region_.partOf(spot.trapezoid)] = {span, spot};
    });
    std::vector<Spot> spots;
    spots.reserve(nearestByPart.size());
    for (const auto& [part, nearest] : nearestByPart)
        spots.push_back(nearest.second);
    const Vec2 centre = Box::around(figure.points).centre();
    std::stable_sort(spots.begin(), spots.end(), [&](const Spot& a, const Spot& b) {
        return length(a.point - centre) < length(b.point - centre);
    });
    return spots;
}

std::optional<Spot> Floor::landing(const Figure& figure) const {
    for (const Figure& place : {Figure{{Box::around(figure.points).centre()}}, figure})
        if (const std::vector<Spot> spots = spotsTouching(place); !spots.empty())
            return spots.front();
    return std::nullopt;
}

} // namespace cellbake::lint
