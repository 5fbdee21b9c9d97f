#include "loader/walk_grid.hpp"

#include "loader/world.hpp"

#include <queue>
#include <utility>

namespace cellbake::loader {
namespace {

/// In px. A wall this near counts as touching, since its points were rounded to thousandths.
constexpr double hair = 0.002;
/// No neighbour is more columns or rows away than this.
constexpr int stride = 2;

/// Whether both ends of `other` lie clear of the endless line through `line`, on one side.
bool liesToOneSide(const Segment& line, const Segment& other) {
    const Vec2 span = line.to - line.from;
    const double from = cross(span, other.from - line.from), to = cross(span, other.to - line.from);
    return from * to > 0 && std::min(from * from, to * to) > hair * hair * dot(span, span);
}

/// Adds up the edges round a point, to tell whether it is in a solid.
struct SolidTest {
    Vec2 point;
    int turns = 0;
    bool isOnEdge = false;

    void add(const RingEdge& edge) {
        turns += edge.solids * windingOf(edge.segment, point);
        isOnEdge = isOnEdge ||
                   (edge.solids > 0 && edge.isWall && edge.segment.bounds().grown(hair).contains(point) &&
                    distance(edge.segment, point) <= hair);
    }
    bool isInside() const { return isOnEdge || turns > 0; }
};

/// What the walls do to a rectangle of places.
class Marks {
public:
    static constexpr std::uint16_t blocked = 256; ///< The lower bits are the directions that a wall closes.

    Marks(const TileGrid& grid, const Rect& places)
        : grid_(grid), places_(places), marks_(places.size().area()) {
        for (const Place place : {Place{0, 0}, Place{1, 1}})
            for (int way = 0; way < grid.directionCount(); ++way) {
                const Place other = grid.neighbour(place, way);
                ways_[grid.isShifted(place)][way] = other - place;
                longestStep_ = std::max(longestStep_, length(grid.centreOf(other) - grid.centreOf(place)));
            }
    }

    std::uint16_t& at(Place place) { return marks_[indexIn(places_, place)]; }
    Place neighbour(Place place, int way) const { return place + ways_[grid_.isShifted(place)][way]; }

    void closeStepsAcross(const Segment& wall) {
        const Box bounds = wall.bounds().grown(hair);
        const int ways = grid_.directionCount();
        // A step stays on the ground of its two places, so one of them lies under the wall.
        forEachPlace(grid_.placesUnder(bounds).clipped(places_), [&](Place place) {
            const Vec2 centre = grid_.centreOf(place);
            if (distance(wall, centre) > longestStep_ + hair)
                return;
            for (int way = 0; way < ways; ++way) {
                const Place other = neighbour(place, way);
                const Segment step{centre, grid_.centreOf(other)};
                if (!other.isIn(places_) || !step.bounds().touches(bounds) || liesToOneSide(wall, step) ||
                    liesToOneSide(step, wall))
                    continue;
                at(place) |= 1 << way;
                at(other) |= 1 << (way + ways / 2) % ways;
            }
        });
    }

    /// Calls `visit(place, isFirst)` for the places of `area` that are not blocked, one connected patch after
    /// another.
    template <class Visit>
    void forEachPatch(const Rect& area, Visit visit) {
        std::vector<std::uint8_t> isSeen(area.size().area());
        std::vector<Place> waiting;
        const auto reach = [&](Place place) {
            if (!(at(place) & blocked) && !std::exchange(isSeen[indexIn(area, place)], 1))
                waiting.push_back(place);
        };
        const int ways = grid_.directionCount(), sideToSide = grid_.isDiagonal(1) ? 2 : 1;
        forEachPlace(area, [&](Place first) {
            for (reach(first); !waiting.empty();) {
                const Place place = waiting.back();
                waiting.pop_back();
                for (int way = 0; way < ways; way += sideToSide)
                    if (const Place other = neighbour(place, way);
                        !(at(place) >> way & 1) && other.isIn(area))
                        reach(other);
                visit(place, place == first);
            }
        });
    }

private:
    static std::size_t indexIn(const Rect& area, Place place) {
        return std::size_t(place.row - area.top) * area.width() + (place.column - area.left);
    }

    const TileGrid& grid_;
    Rect places_;
    std::vector<std::uint16_t> marks_;
    std::array<std::array<Place, 8>, 2> ways_{}; ///< From an unshifted place, and from a shifted one.
    double longestStep_ = 0;
};

/// Fills in the steps and exits of a place that is not blocked.
void setSteps(WalkGrid::Chunk& chunk, Marks& marks, const TileGrid& grid, Place place) {
    const int ways = grid.directionCount();
    unsigned steps = ~unsigned(marks.at(place)) & ((1U << ways) - 1);
    for (int way = 0; way < ways; ++way)
        if (marks.at(marks.neighbour(place, way)) & Marks::blocked)
            steps &= ~(1U << way);
    unsigned exits = steps;
    for (int way = 1; way < ways && grid.isDiagonal(way); way += 2) {
        // Both ways round the corner must be open: one side and then the other.
        const int left = way - 1, right = (way + 1) % 8;
        if (!(steps >> left & steps >> right & 1) || marks.at(marks.neighbour(place, left)) >> right & 1 ||
            marks.at(marks.neighbour(place, right)) >> left & 1)
            exits &= ~(1U << way);
    }
    chunk.steps[WalkGrid::indexOf(place)] = std::uint8_t(steps);
    chunk.exits[WalkGrid::indexOf(place)] = std::uint8_t(exits);
}

Rect placesOfChunk(Cell chunk) {
    return Grid{{WalkGrid::side, WalkGrid::side}}.rectOf(chunk);
}

} // namespace

bool isInsideWall(const World& world, Vec2 point) {
    return world.walkGrid().isInsideWall(point);
}

bool isBlocked(const World& world, Place place) {
    return world.walkGrid().chunkAt(place).regionOf[WalkGrid::indexOf(place)] == 0;
}

bool canStep(const World& world, Place from, Place to) {
    const unsigned steps = world.walkGrid().chunkAt(from).steps[WalkGrid::indexOf(from)];
    for (int way = 0; steps >> way != 0; ++way)
        if (steps >> way & 1 && world.map().grid().neighbour(from, way) == to)
            return true;
    return false;
}

const WallFile& WalkGrid::walls() {
    if (!walls_) {
        const BakedMap& map = world_.map();
        map.grid(); // What has no grid has no file of walls either, and this says so.
        walls_ = map.lists(allWallsName)
                     ? WallFile(map.read(allWallsName), map.describe(allWallsName), map.layout())
                     : WallFile();
    }
    return *walls_;
}

bool WalkGrid::isInsideWall(Vec2 point) {
    SolidTest test{point};
    walls().forEachEdgeNear(Box{point, point}.grown(hair), [&](const RingEdge& edge) {
        if (edge.solids > 0 && world_.isOn(edge.switchIndex))
            test.add(edge);
    });
    return test.isInside();
}

WalkGrid::Chunk& WalkGrid::chunkAt(Place place) {
    const Cell key = chunkOf(place);
    if (const auto known = chunks_.find(key); known != chunks_.end())
        return *known->second;
    const TileGrid& grid = world_.map().grid();
    if (place.isIn(grid.places) && !grid.groundIn(placesOfChunk(key)).empty())
        return *(chunks_[key] = makeChunk(placesOfChunk(key)));
    if (!offMap_)
        offMap_ = std::make_unique<Chunk>();
    return *offMap_;
}

std::unique_ptr<WalkGrid::Chunk> WalkGrid::makeChunk(const Rect& places) {
    const TileGrid& grid = world_.map().grid();
    auto chunk = std::make_unique<Chunk>();
    const Rect window = places.grown(stride);
    Marks marks(grid, window);

    Box area;
    for (const int row : {window.top - 1, window.bottom})
        for (const int column : {window.left - 1, window.right})
            area.add(grid.centreOf({column, row}));
    walls().forEachEdgeNear(area, [&](const RingEdge& edge) {
        chunk->hasSwitches = chunk->hasSwitches || edge.switchIndex != noSwitch;
        if (edge.isWall && edge.segment.bounds().touches(area) && world_.isOn(edge.switchIndex))
            marks.closeStepsAcross(edge.segment);
    });
    // No wall parts the places of a patch, so all of them are in a solid or none.
    bool isSolid = false;
    marks.forEachPatch(window, [&](Place place, bool isFirst) {
        isSolid = isFirst ? isInsideWall(grid.centreOf(place)) : isSolid;
        marks.at(place) |= isSolid ? Marks::blocked : 0;
    });
    const std::vector<Rect> ground = grid.groundIn(window);
    forEachPlace(window, [&](Place place) {
        if (std::none_of(ground.begin(), ground.end(), [&](const Rect& part) { return place.isIn(part); }))
            marks.at(place) |= Marks::blocked;
    });

    marks.forEachPatch(places, [&](Place place, bool isFirst) {
        if (isFirst)
            chunk->regions.push_back({place});
        chunk->regionOf[indexOf(place)] = std::uint16_t(chunk->regions.size());
        setSteps(*chunk, marks, grid, place);
    });
    return chunk;
}

WalkGrid::Region* WalkGrid::regionAt(Place place) {
    Chunk& chunk = chunkAt(place);
    const int number = chunk.regionOf[indexOf(place)];
    return number == 0 ? nullptr : &chunk.regions[number - 1];
}

const std::vector<WalkGrid::Region*>& WalkGrid::linksOf(const Region& region) {
    Chunk& chunk = chunkAt(region.first);
    if (chunk.isLinked)
        return region.links;
    const TileGrid& grid = world_.map().grid();
    const Rect places = placesOfChunk(chunkOf(region.first)), inner = places.grown(-1);
    for (Region& one : chunk.regions)
        one.links.clear();
    forEachPlace(places, [&](Place place) {
        for (int way = 0; way < grid.directionCount() && !place.isIn(inner); ++way) {
            // An exit by a corner can also be made by two sides.
            if (grid.isDiagonal(way) || !(chunk.exits[indexOf(place)] >> way & 1) ||
                grid.neighbour(place, way).isIn(places))
                continue;
            std::vector<Region*>& links = chunk.regions[chunk.regionOf[indexOf(place)] - 1].links;
            if (Region* other = regionAt(grid.neighbour(place, way));
                other && std::find(links.begin(), links.end(), other) == links.end())
                links.push_back(other);
        }
    });
    chunk.isLinked = true;
    return region.links;
}

bool WalkGrid::connects(Place from, Place to) {
    const std::array ends{regionAt(from), regionAt(to)};
    if (!ends[0] || !ends[1])
        return false;
    const auto hasRunOut = [&](const Region* end) {
        return std::binary_search(dryFloods_.begin(), dryFloods_.end(), end->flood);
    };
    if (ends[0] == ends[1] || hasRunOut(ends[0]) || hasRunOut(ends[1]))
        return ends[0]->flood == ends[1]->flood;

    // A flood from each end heads for the other, in turns, until they meet or one runs out.
    const std::array floods{floods_ + 1, floods_ + 2};
    floods_ += 2;
    using Waiting = std::pair<double, Region*>;
    std::array<std::priority_queue<Waiting>, 2> waiting;
    for (const int end : {0, 1}) {
        ends[end]->flood = floods[end];
        waiting[end].emplace(0, ends[end]);
    }
    int end = 0;
    for (; !waiting[end].empty(); end = 1 - end) {
        const Region& region = *waiting[end].top().second;
        waiting[end].pop();
        for (Region* next : linksOf(region)) {
            if (next->flood == floods[1 - end])
                return true;
            const Place off = next->first - ends[1 - end]->first;
            if (std::exchange(next->flood, floods[end]) != floods[end])
                waiting[end].emplace(-length(Point{off.column, off.row}.vec()), next);
        }
    }
    dryFloods_.push_back(floods[end]);
    return false;
}

void WalkGrid::forget(Cell chunk) {
    if (chunks_.erase(chunk) == 0)
        return;
    dryFloods_.clear();
    CellRange{{chunk.column - 1, chunk.row - 1}, {chunk.column + 1, chunk.row + 1}}.forEach([&](Cell near) {
        if (const auto known = chunks_.find(near); known != chunks_.end())
            known->second->isLinked = false;
    });
}

void WalkGrid::forgetSwitched() {
    std::vector<Cell> switched;
    for (const auto& [key, chunk] : chunks_)
        if (chunk->hasSwitches)
            switched.push_back(key);
    for (const Cell key : switched)
        forget(key);
}

} // namespace cellbake::loader
