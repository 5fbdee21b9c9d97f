#include "lint/floor.hpp"

#include "geometry/offset.hpp"
#include "geometry/solids.hpp"

namespace cellbake::lint {
namespace {

/// In radii. Above the root of 2, so that a body reaches what lies in a square corner.
constexpr double reach = 1.5;

std::vector<Edge> groundLessWalls(const Level& level, const std::vector<Edge>& ground,
                                  const std::vector<Figure>& plugs) {
    const double radius = level.body - squeeze;
    std::vector<GrowingContour> blocking;
    for (const Wall& wall : level.walls)
        for (const auto* contours : {&wall.solids, &wall.lines})
            for (const Contour& contour : *contours)
                if (!wall.mayBeOpen())
                    blocking.push_back({&contour, contours == &wall.solids});
    std::vector<Edge> edges = grownEdges(blocking, radius);
    for (const Figure& plug : plugs)
        for (const Contour& contour : untangled(plug.points, plug.closed))
            appendGrown(edges, contour, contour.closed, radius);
    for (Edge& edge : edges)
        std::swap(edge.from, edge.to);
    edges.insert(edges.end(), ground.begin(), ground.end());
    return edges;
}

} // namespace

// The rim lets an escape end off the map, and is too thin to lead round a wall that ends at the map's edge.
Floor::Floor(const Level& level, const std::vector<Figure>& plugs)
    : level_(level), ground_(level.groundEdges(std::min(1.0, level.body / 2))),
      region_(groundLessWalls(level, ground_, plugs), level.stepCounter(), level.workers) {}

std::vector<Stretch> Floor::exits() const {
    std::vector<Segment> rim;
    rim.reserve(ground_.size());
    for (const auto& [from, to] : ground_)
        rim.push_back({from.pixels(), to.pixels()});
    const SegmentTree tree(rim);
    std::vector<Stretch> exits;
    region_.forEachStretch([&](const Stretch& stretch) {
        const auto [from, to] = stretch.segment;
        bool isOnRim = false;
        tree.forEachNear({from, from}, squeeze, [&, from = from, to = to](std::size_t i) {
            isOnRim |= std::max(distance(rim[i], from), distance(rim[i], to)) <= squeeze;
        });
        if (isOnRim)
            exits.push_back(stretch);
    });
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

Tour::Tour(const Floor& floor, const std::vector<Jump>& jumps) : floor_(floor) {
    for (const Jump& jump : jumps)
        for (const Thing* entrance : jump.entrances)
            for (const Spot& spot : floor.spotsTouching(entrance->figure))
                departures_.emplace(floor.region().partOf(spot.trapezoid), std::pair(spot, &jump));
}

void Tour::startAt(const Spot& landing, const Source* start) {
    for (std::deque<Entry> due{{landing, start}}; !due.empty(); due.pop_front()) {
        const std::size_t part = floor_.region().partOf(due.front().landing.trapezoid);
        if (!entries_.emplace(part, due.front()).second)
            continue;
        for (auto [each, last] = departures_.equal_range(part); each != last; ++each) {
            const auto& [departure, jump] = each->second;
            if (!taken_.insert(jump).second)
                continue;
            for (const Origin& end : jump->ends)
                if (const auto spot = floor_.landing(end.figure))
                    due.push_back({*spot, start, departure});
        }
    }
}

bool Tour::touches(const Figure& figure) const {
    const auto isToured = [&](const Spot& spot) { return entryOf(spot.trapezoid) != nullptr; };
    if (const auto spot = floor_.region().locate(figure.points.front()); spot && isToured(*spot))
        return true;
    const std::vector<Spot> spots = floor_.spotsTouching(figure);
    return std::any_of(spots.begin(), spots.end(), isToured);
}

const Tour::Entry* Tour::entryOf(std::size_t trapezoid) const {
    const auto found = entries_.find(floor_.region().partOf(trapezoid));
    return found == entries_.end() ? nullptr : &found->second;
}

std::vector<std::vector<Vec2>> Tour::legsTo(const Entry* entry, const std::vector<Stretch>& goals,
                                            Router& router) const {
    std::vector<std::vector<Vec2>> legs{router.route(entry->landing, goals)};
    while (entry->departure) {
        const auto [point, trapezoid] = *entry->departure;
        entry = entryOf(trapezoid);
        legs.push_back(router.route(entry->landing, {{{point, point}, trapezoid}}));
    }
    std::reverse(legs.begin(), legs.end());
    return legs;
}

} // namespace cellbake::lint
