#include "loader/walk_grid.hpp"

#include "core/limits.hpp"
#include "loader/walk_marks.hpp"
#include "loader/world.hpp"

#include <queue>
#include <utility>

namespace cellbake::loader {
namespace {

using walk::hair, walk::Marks, walk::SolidTest, walk::stride;

/// Tiled keeps an infinite layer in squares of this many places.
constexpr Grid tiledChunks{{16, 16}};

template <class Visit>
void forEachEdgeOf(const LiveTile& tile, Vec2 centre, Visit visit) {
    for (const TileShapes* shapes : {&tile.ofImage, &tile.ofGround})
        for (const Piece& collider : shapes->colliders)
            for (std::size_t i = 0; i < collider.edgeCount(); ++i)
                visit(RingEdge{{collider.points[i] + centre, collider.edgeEnd(i) + centre},
                               true,
                               collider.closed ? 1 : 0});
}

/// The places whose tile may have a collider in `area`.
Rect placesReaching(const TileGrid& grid, LiveLayer& layer, const Box& area) {
    const Box reach = layer.shapeReach().grown(hair);
    return reach.empty() ? Rect() : grid.placesUnder({area.min - reach.max, area.max - reach.min});
}

/// Visits the places of `area` that have a tile, with its number.
template <class Visit>
void forEachTileIn(LiveLayer& layer, const Rect& area, Visit visit) {
    const PackedChunk* chunk = nullptr;
    const Rect held = area.clipped(layer.entry().places.value_or(area));
    forEachPlace(held, [&](Place place) {
        if (place.column == held.left || place.column % LiveChunk::side == 0)
            chunk = layer.chunkAt(place);
        if (const TileNumber number = chunk ? chunk->at(LiveChunk::indexOf(place)) : 0; number != 0)
            visit(place, number);
    });
}

WalkGrid::Stamp stampOf(const TileGrid& grid, const LiveTile& tile, Place at) {
    WalkGrid::Stamp stamp;
    Box bounds;
    forEachEdgeOf(tile, grid.centreOf(at), [&](const RingEdge& edge) { bounds.add(edge.segment.bounds()); });
    if (bounds.empty())
        return stamp;
    const Rect under = grid.placesUnder(bounds.grown(hair));
    Marks marks(grid, under);
    forEachEdgeOf(tile, grid.centreOf(at),
                  [&](const RingEdge& edge) { marks.closeStepsAcross(edge.segment); });
    forEachPlace(under.grown(stride), [&](Place place) {
        SolidTest test{grid.centreOf(place)};
        forEachEdgeOf(tile, grid.centreOf(at), [&](const RingEdge& edge) { test.add(edge); });
        if (const int bits = (marks.at(place) & ~Marks::shifted) | (test.isInside() ? Marks::blocked : 0);
            bits != 0)
            stamp.emplace_back(place - at, std::uint16_t(bits));
    });
    return stamp;
}

Rect placesOfChunk(Cell chunk) {
    return Grid{{WalkGrid::side, WalkGrid::side}}.rectOf(chunk);
}

} // namespace

bool isInsideWall(const World& world, Vec2 point) {
    if (world.walkGrid().isInsideBakedWall(point))
        return true;
    const TileGrid& grid = world.map().grid();
    SolidTest test{point};
    for (LiveLayer& layer : world.liveLayers().all())
        if (world.isOn(layer.entry().switchIndex))
            forEachTileIn(layer, placesReaching(grid, layer, {point, point}),
                          [&](Place place, TileNumber number) {
                              forEachEdgeOf(layer.tile(number), grid.centreOf(place),
                                            [&](const RingEdge& edge) { test.add(edge); });
                          });
    return test.isInside();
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

bool WalkGrid::isInsideBakedWall(Vec2 point) {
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
    if (place.isIn(Rect().grown(limits::coordinate)) && !groundIn(placesOfChunk(key)).empty())
        return *(chunks_[key] = makeChunk(placesOfChunk(key)));
    if (!offMap_)
        offMap_ = std::make_unique<Chunk>();
    return *offMap_;
}

std::vector<Rect> WalkGrid::groundIn(const Rect& area) const {
    std::vector<Rect> ground = world_.map().grid().groundIn(area);
    // An infinite map grows as a game sets tiles beyond it.
    for (LiveLayer& layer : world_.liveLayers().all())
        if (!layer.entry().places && (ground.empty() || ground.front() != area))
            tiledChunks.cellsUnder(area).forEach([&](Cell square) {
                bool hasTile = false;
                forEachTileIn(layer, tiledChunks.rectOf(square), [&](Place, TileNumber) { hasTile = true; });
                if (hasTile)
                    ground.push_back(tiledChunks.rectOf(square));
            });
    return ground;
}

const WalkGrid::Stamp& WalkGrid::stampAt(LiveLayer& layer, Place place, TileNumber number) {
    const TileGrid& grid = world_.map().grid();
    auto& stamps = stamps_[&layer];
    stamps.resize(std::max<std::size_t>(stamps.size(), number + 1));
    std::optional<Stamp>& stamp = stamps[number][grid.isShifted(place)];
    return stamp ? *stamp : stamp.emplace(stampOf(grid, layer.tile(number), place));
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
        window, [&](Place first) { isSolid = isInsideBakedWall(grid.centreOf(first)); },
        [&](int index) { marks[index] |= isSolid ? Marks::blocked : 0; });
    for (LiveLayer& layer : world_.liveLayers().all()) {
        const Rect reaching = placesReaching(grid, layer, area);
        chunk->hasSwitches =
            chunk->hasSwitches || (layer.entry().switchIndex != noSwitch &&
                                   reaching.overlaps(layer.entry().places.value_or(reaching)));
        if (world_.isOn(layer.entry().switchIndex))
            forEachTileIn(layer, reaching, [&](Place place, TileNumber number) {
                for (const auto& [offset, bits] : stampAt(layer, place, number))
                    if ((place + offset).isIn(window))
                        marks.at(place + offset) |= bits;
            });
    }
    if (const std::vector<Rect> ground = groundIn(window); ground.front() != window)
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

void WalkGrid::forgetChanged() {
    const TileGrid& grid = world_.map().grid();
    int rim = 0;
    for (LiveLayer& layer : world_.liveLayers().all()) {
        const Rect reach = placesReaching(grid, layer, {grid.centreOf({}), grid.centreOf({})});
        rim = std::max({rim, -reach.left, -reach.top, reach.right, reach.bottom,
                        layer.entry().places ? 0 : tiledChunks.cell.width});
    }
    for (const auto& [square, places] : std::exchange(world_.liveLayers().changedWalls(), {}))
        Grid{{side, side}}.cellsUnder(places.grown(rim + 2 * stride)).forEach([&](Cell chunk) {
            forget(chunk);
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
