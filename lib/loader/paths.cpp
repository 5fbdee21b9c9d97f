#include "loader/paths.hpp"

#include <bit>
#include <map>
#include <utility>

namespace cellbake::loader {
namespace {

/// Their ratio is √2 to twelve digits. Sums of whole numbers are exact, so equal paths tie.
constexpr double sideLength = 470832, diagonalLength = 665857;

/// A* search.
class PathSearch {
public:
    PathSearch(const World& world, Place goal, const PathOptions& options)
        : walkGrid_(world.walkGrid()), grid_(world.map().grid()), options_(options), goal_(goal),
          goalOnLattice_(onLattice(goal)), leastCost_(options.cost ? options.leastCost : 1),
          hasDiagonals_(options.diagonal == Diagonals::yes && grid_.isDiagonal(1)) {
        for (int way = 0; way < grid_.directionCount(); ++way) {
            for (const Place place : {Place{0, 0}, Place{1, 1}})
                ways_[grid_.isShifted(place)][way] = grid_.neighbour(place, way) - place;
            allowedWays_ |= hasDiagonals_ || !grid_.isDiagonal(way) ? 1U << way : 0;
        }
    }

    std::vector<Place> from(Place start) {
        Page& first = pageAt(start);
        first.cost[WalkGrid::indexOf(start)] = 0;
        waiting_[0].push_back({&first, start});
        for (; !waiting_.empty(); waiting_.erase(waiting_.begin()))
            // Of places that are equally good, the newest comes first. That heads straight for the goal.
            for (std::vector<Open>& best = waiting_.begin()->second; !best.empty();) {
                const Open open = best.back();
                best.pop_back();
                if (open.place == goal_)
                    return pathBackTo(start);
                expand(open);
            }
        return {};
    }

private:
    /// What the search knows of one chunk.
    struct Page {
        std::array<double, WalkGrid::placesInChunk> cost;
        std::array<std::uint8_t, WalkGrid::placesInChunk> exits; ///< Cleared once they have been tried.
        std::array<std::uint8_t, WalkGrid::placesInChunk> cameBy;
    };

    struct Open {
        Page* page;
        Place place;
    };

    /// In coordinates in which the neighbours of a place do not depend on its row or column.
    Place onLattice(Place place) const {
        if (!grid_.isStaggered())
            return place;
        const int along = grid_.staggersX ? place.row : place.column,
                  across = grid_.staggersX ? place.column : place.row;
        const int slanted = along + ((across + (grid_.staggersEven ? 0 : 1)) >> 1);
        return {slanted, across - slanted};
    }

    /// The length of the way to the goal if there were no walls.
    double leastLengthFrom(Place place) const {
        const Place off = onLattice(place) - goalOnLattice_;
        const double x = std::abs(off.column), y = std::abs(off.row);
        const bool isSlantOneStep =
            grid_.orientation == GridShape::hexagonal && (off.column < 0) != (off.row < 0);
        const double slant = hasDiagonals_ ? diagonalLength : isSlantOneStep ? sideLength : 2 * sideLength;
        return std::abs(x - y) * sideLength + std::min(x, y) * slant;
    }

    Page& pageAt(Place place) {
        const auto [entry, isNew] = pages_.try_emplace(WalkGrid::chunkOf(place));
        if (isNew) {
            entry->second.cost.fill(Box::infinity);
            entry->second.exits = walkGrid_.chunkAt(place).exits;
        }
        return entry->second;
    }

    void expand(const Open& open) {
        const int index = WalkGrid::indexOf(open.place);
        const auto& ways = ways_[grid_.isShifted(open.place)];
        for (unsigned exits = std::exchange(open.page->exits[index], 0) & allowedWays_; exits != 0;
             exits &= exits - 1) {
            const int way = std::countr_zero(exits);
            const Place place = open.place + ways[way];
            Page& page =
                WalkGrid::chunkOf(place) == WalkGrid::chunkOf(open.place) ? *open.page : pageAt(place);
            const double cost =
                open.page->cost[index] + (grid_.isDiagonal(way) ? diagonalLength : sideLength) *
                                             (options_.cost ? gamesCost(open.place, place) : 1);
            if (cost >= page.cost[WalkGrid::indexOf(place)])
                continue;
            page.cost[WalkGrid::indexOf(place)] = cost;
            page.cameBy[WalkGrid::indexOf(place)] = std::uint8_t(way);
            const double estimate = cost + leastLengthFrom(place) * leastCost_;
            auto& [least, best] = *waiting_.begin();
            (estimate <= least ? best : waiting_[estimate]).push_back({&page, place});
        }
    }

    double gamesCost(Place from, Place to) const {
        const double cost = options_.cost(from, to);
        if (!(cost >= leastCost_ && leastCost_ >= 0))
            throw Error("findPath: no step may cost less than leastCost, which is 1 unless it is set, or "
                        "less than 0");
        return cost;
    }

    std::vector<Place> pathBackTo(Place start) {
        const int count = grid_.directionCount();
        std::vector<Place> path{goal_};
        for (Place place = goal_; place != start; path.push_back(place)) {
            const int back = (pageAt(place).cameBy[WalkGrid::indexOf(place)] + count / 2) % count;
            place = place + ways_[grid_.isShifted(place)][back];
        }
        std::reverse(path.begin(), path.end());
        return path;
    }

    WalkGrid& walkGrid_;
    const TileGrid& grid_;
    const PathOptions& options_;
    Place goal_, goalOnLattice_;
    double leastCost_;
    bool hasDiagonals_;
    unsigned allowedWays_ = 0;
    std::array<std::array<Place, 8>, 2> ways_{};
    std::unordered_map<Cell, Page> pages_;
    /// By the least that a whole path through them can cost. Many tie, so this is quicker than a heap.
    std::map<double, std::vector<Open>> waiting_;
};

} // namespace

std::vector<Place> findPath(const World& world, Place from, Place to, const PathOptions& options) {
    if (!world.walkGrid().connects(from, to))
        return {};
    return PathSearch(world, to, options).from(from);
}

} // namespace cellbake::loader
