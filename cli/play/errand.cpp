#include "errand.hpp"

#include "level.hpp"
#include "loader/paths.hpp"
#include "loader/queries.hpp"

namespace cellbake::play {
namespace {

/// A path is for a point, and the character is wider. It may never get to a stop beside a wall.
constexpr int mostStepsInVain = 10, mostStopsMissed = 3;

/// The open place nearest to `point`, of the one there and those round it, that `accepts` takes.
template <class Accepts>
std::optional<Place> openPlaceNear(const loader::World& world, Vec2 point, Accepts accepts) {
    for (const Place place : placesByNearness(world.map().grid(), point))
        if (!isBlocked(world, place) && accepts(place))
            return place;
    return std::nullopt;
}

} // namespace

std::vector<Place> placesByNearness(const TileGrid& grid, Vec2 point) {
    std::vector<Place> places = grid.neighboursOf(grid.placeAt(point), Diagonals::yes);
    places.push_back(grid.placeAt(point));
    std::stable_sort(places.begin(), places.end(), [&](Place a, Place b) {
        return length(grid.centreOf(a) - point) < length(grid.centreOf(b) - point);
    });
    return places;
}

Errand::Errand(const loader::World& world, Vec2 from, Vec2 to) {
    const TileGrid& grid = world.map().grid();
    const auto start =
        openPlaceNear(world, from, [&](Place place) { return !castRay(world, from, grid.centreOf(place)); });
    std::vector<Place> path;
    if (start)
        openPlaceNear(world, to, [&](Place goal) {
            path = findPath(world, *start, goal, {Diagonals::yes});
            return !path.empty();
        });
    stops_.resize(path.size());
    std::transform(path.begin(), path.end(), stops_.rbegin(),
                   [&](Place place) { return grid.centreOf(place); });
    // Going by the centre of its own place would often be a step back.
    if (stops_.size() > 1 && !castRay(world, from, stops_[stops_.size() - 2]))
        stops_.pop_back();
}

Vec2 Errand::steer(Vec2 feet, double speed) {
    while (!stops_.empty()) {
        const Vec2 way = stops_.back() - feet;
        const double distance = length(way);
        stepsInVain_ = distance < nearest_ - 0.01 ? 0 : stepsInVain_ + 1;
        nearest_ = std::min(nearest_, distance);
        const bool isThere = distance <= (stops_.size() > 1 ? characterRadius / 2 : 0.01);
        if (!isThere && stepsInVain_ < mostStepsInVain)
            return way * std::min(speed / distance, double(stepsPerSecond));
        stopsMissed_ = isThere ? 0 : stopsMissed_ + 1;
        stops_.resize(stopsMissed_ < mostStopsMissed ? stops_.size() - 1 : 0);
        nearest_ = Box::infinity;
    }
    return {};
}

} // namespace cellbake::play
