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

/// What the walls do to a rectangle of places. It has a rim, so that each of those has all its neighbours.
class Marks {
public:
    /// The lower bits are the directions that are closed.
    enum Bit : std::uint16_t { blocked = 256, shifted = 512, unreached = 1024 };

    Marks(const TileGrid& grid, const Rect& places)
        : grid_(grid), ways_(grid.directionCount()), places_(places), rimmed_(places.grown(stride)),
          marks_(rimmed_.size().area()) {
        for (const Place place : {Place{0, 0}, Place{1, 1}})
            for (int way = 0; way < ways_; ++way) {
                const Place other = grid.neighbour(place, way), off = other - place;
                offsets_[grid.isShifted(place)][way] = off.row * rimmed_.width() + off.column;
                steps_[way] = grid.centreOf(other) - grid.centreOf(place);
                longestStep_ = std::max(longestStep_, length(steps_[way]));
            }
        if (grid.isStaggered())
            forEachPlace(places, [&](Place place) { at(place) = grid.isShifted(place) ? shifted : 0; });
    }

    std::size_t size() const { return marks_.size(); }
    int indexOf(Place place) const {
        return (place.row - rimmed_.top) * rimmed_.width() + (place.column - rimmed_.left);
    }
    std::uint16_t& operator[](int index) { return marks_[index]; }
    std::uint16_t& at(Place place) { return marks_[indexOf(place)]; }

    void closeStepsAcross(const Segment& wall) {
        const Box bounds = wall.bounds().grown(hair);
        // A step stays on the ground of its two places, so one of them lies under the wall.
        forEachPlace(grid_.placesUnder(bounds).clipped(places_), [&](Place place) {
            const Vec2 centre = grid_.centreOf(place);
            if (distance(wall, centre) > longestStep_ + hair)
                return;
            for (int way = 0; way < ways_; ++way)
                if (const Segment step{centre, centre + steps_[way]};
                    step.bounds().touches(bounds) && !liesToOneSide(wall, step) && !liesToOneSide(step, wall))
                    close(indexOf(place), way);
        });
    }

    void closeStepsIntoBlocked() {
        forEachPlace(places_, [&](Place place) {
            for (int way = 0; way < ways_ && at(place) & blocked; ++way)
                close(indexOf(place), way);
        });
    }

    /// Calls `start` with one place of each connected patch in `area`, and then `visit` with the index of
    /// each place of that patch. Blocked places are in none.
    template <class Start, class Visit>
    void forEachPatch(const Rect& area, Start start, Visit visit) {
        forEachPlace(area, [&](Place place) { at(place) |= at(place) & blocked ? 0 : unreached; });
        std::vector<int> patch(area.size().area());
        const int sideToSide = grid_.isDiagonal(1) ? 2 : 1;
        forEachPlace(area, [&](Place first) {
            if (!(at(first) & unreached))
                return;
            start(first);
            at(first) -= unreached;
            patch[0] = indexOf(first);
            for (std::size_t next = 0, count = 1; next < count; ++next) {
                const int index = patch[next], closed = marks_[index];
                for (int way = 0; way < ways_; way += sideToSide)
                    if (const int other = neighbour(index, way);
                        marks_[other] & unreached && !(closed >> way & 1)) {
                        marks_[other] -= unreached;
                        patch[count++] = other;
                    }
                visit(index);
            }
        });
    }

    std::uint8_t stepsFrom(Place place) { return std::uint8_t(~at(place) & ((1U << ways_) - 1)); }

    /// A diagonal step needs both ways round its corner open: one side and then the other.
    std::uint8_t exitsFrom(Place place) {
        const int index = indexOf(place);
        unsigned closed = 0;
        for (int side = 0; side < 8 && ways_ == 8; side += 2) {
            // Whatever closes this side, or a turn to the left or right after it, closes that diagonal.
            const unsigned beyond = marks_[index] >> side & 1 ? 255 : marks_[neighbour(index, side)];
            closed |= (beyond >> (side + 2) % 8 & 1) << (side + 1) | (beyond >> (side + 6) % 8 & 1)
                                                                         << (side + 7) % 8;
        }
        return std::uint8_t(stepsFrom(place) & ~closed);
    }

private:
    int neighbour(int index, int way) const { return index + offsets_[(marks_[index] & shifted) != 0][way]; }

    void close(int index, int way) {
        marks_[index] |= 1 << way;
        marks_[neighbour(index, way)] |= 1 << (way < ways_ / 2 ? way + ways_ / 2 : way - ways_ / 2);
    }

    const TileGrid& grid_;
    int ways_;
    Rect places_, rimmed_;
    std::vector<std::uint16_t> marks_;
    /// To each neighbour in `marks_`: from an unshifted place, and from a shifted one.
    std::array<std::array<int, 8>, 2> offsets_{};
    std::array<Vec2, 8> steps_{};
    double longestStep_ = 0;
};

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
    marks.forEachPatch(
        window, [&](Place first) { isSolid = isInsideWall(grid.centreOf(first)); },
        [&](int index) { marks[index] |= isSolid ? Marks::blocked : 0; });
    if (const std::vector<Rect> ground = grid.groundIn(window); ground.front() != window)
        forEachPlace(window, [&](Place place) {
            if (std::none_of(ground.begin(), ground.end(),
                             [&](const Rect& part) { return place.isIn(part); }))
                marks.at(place) |= Marks::blocked;
        });
    marks.closeStepsIntoBlocked();

    std::vector<std::uint16_t> regionOf(marks.size());
    marks.forEachPatch(
        places, [&](Place first) { chunk->regions.push_back({first}); },
        [&](int index) { regionOf[index] = std::uint16_t(chunk->regions.size()); });
    forEachPlace(places, [&](Place place) {
        chunk->regionOf[indexOf(place)] = regionOf[marks.indexOf(place)];
        chunk->steps[indexOf(place)] = marks.stepsFrom(place);
        chunk->exits[indexOf(place)] = marks.exitsFrom(place);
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
