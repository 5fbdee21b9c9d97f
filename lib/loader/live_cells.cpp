#include "loader/live_cells.hpp"

#include <numeric>

namespace cellbake::loader {
namespace {

/// Holds every place whose centre lies in the box.
Rect placesRound(const TileGrid& grid, const Box& box) {
    Rect places;
    for (const Vec2 corner : {box.min, box.max, Vec2{box.min.x, box.max.y}, Vec2{box.max.x, box.min.y}}) {
        const Place place = grid.placeAt(corner);
        places = places.united(Rect::at({place.column, place.row}, {1, 1}));
    }
    return grid.orientation == GridShape::orthogonal ? places : places.grown(1);
}

/// Holds the centres of all these places.
Box centresOf(const TileGrid& grid, const Rect& places) {
    Box box;
    for (const int row : {places.top, places.bottom - 1})
        for (const int column : {places.left, places.right - 1})
            box.add(grid.centreOf({column, row}));
    return grid.isStaggered() ? box.grown(std::max(grid.tile.width, grid.tile.height) / 2.0) : box;
}

struct ShownTile {
    std::pair<double, double> order;
    Vec2 centre;
    TileNumber number;
    std::optional<DrawKey> key;
};

/// A stable counting sort, since a cell has many tiles and few kinds.
std::vector<ShownTile> groupedByNumber(const std::vector<ShownTile>& tiles) {
    std::vector<std::size_t> starts;
    for (const ShownTile& tile : tiles) {
        starts.resize(std::max<std::size_t>(starts.size(), tile.number + 1));
        ++starts[tile.number];
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    std::vector<ShownTile> grouped(tiles.size());
    for (const ShownTile& tile : tiles)
        grouped[starts[tile.number]++] = tile;
    return grouped;
}

} // namespace

Box LiveCells::reachOn(int plane, LiveLayer& layer) {
    if (plane != objectPlane)
        return std::ranges::count(layer.entry().planes, plane) > 0 ? layer.spriteReach() : Box();
    // An edge in the cell ends at most one tile's span away, and the edge after it gives a ghost vertex.
    const Box& reach = layer.shapeReach();
    return reach.empty() ? reach : Box{reach.min - reach.size() * 1.5, reach.max + reach.size() * 1.5};
}

Box LiveCells::areaReached(int plane, LiveLayer& layer, const Rect& places) const {
    const Box centres = centresOf(map_.grid(), places), reach = reachOn(plane, layer);
    return {centres.min + reach.min, centres.max + reach.max};
}

CellKey LiveCells::keyOf(int plane, Cell cell, const LiveLayer& layer) {
    return {plane, cell, plane == objectPlane ? layer.entry().switchIndex : noSwitch, CellSource::live};
}

std::set<CellKey> LiveCells::filledCells(int plane, const CellRange& range) {
    std::set<CellKey> keys;
    for (LiveLayer& layer : layers_.all()) {
        if (reachOn(plane, layer).empty())
            continue;
        for (const Cell chunk : layer.chunks()) {
            const auto [first, last] =
                map_.cellsOver(plane, areaReached(plane, layer, layer.placesOf(chunk)));
            CellRange{{std::max(first.column, range.first.column), std::max(first.row, range.first.row)},
                      {std::min(last.column, range.last.column), std::min(last.row, range.last.row)}}
                .forEach([&](Cell cell) { keys.insert(keyOf(plane, cell, layer)); });
        }
    }
    return keys;
}

template <class Visit>
void LiveCells::forEachChange(Visit visit) {
    for (LiveLayer& layer : layers_.all())
        for (const Rect& places : layer.changedSince(changesSeen_[&layer]))
            for (const int plane : {objectPlane, layer.entry().planes[0], layer.entry().planes[1]})
                if (!reachOn(plane, layer).empty())
                    visit(plane, layer, areaReached(plane, layer, places));
}

std::set<CellKey> LiveCells::takeChanged() {
    std::set<CellKey> keys;
    forEachChange([&](int plane, const LiveLayer& layer, const Box& area) {
        map_.cellsOver(plane, area).forEach([&](Cell cell) { keys.insert(keyOf(plane, cell, layer)); });
    });
    return keys;
}

std::vector<std::pair<int, Box>> LiveCells::takeChangedAreas() {
    std::vector<std::pair<int, Box>> areas;
    forEachChange([&](int plane, const LiveLayer&, const Box& area) { areas.emplace_back(plane, area); });
    return areas;
}

template <class Visit>
void LiveCells::forEachTileNear(CellKey key, LiveLayer& layer, Visit visit) const {
    const TileGrid& grid = map_.grid();
    const Box cell = Box::of(map_.gridOf(key.plane).rectOf(key.cell)), reach = reachOn(key.plane, layer),
              centres{cell.min - reach.max, cell.max - reach.min};
    const Rect places = placesRound(grid, centres);
    for (int row = places.top; row < places.bottom; ++row) {
        const PackedChunk* chunk = nullptr;
        for (Place place{places.left, row}; place.column < places.right; ++place.column) {
            if (place.column == places.left || place.column % LiveChunk::side == 0)
                chunk = layer.chunkAt(place);
            if (const TileNumber number = chunk ? chunk->at(LiveChunk::indexOf(place)) : 0; number != 0)
                if (const Vec2 centre = grid.centreOf(place); centres.contains(centre))
                    visit(place, centre, number, *chunk);
        }
    }
}

void LiveCells::addPictures(LoadedCell& cell, LiveLayer& layer) {
    const LiveLayerEntry& entry = layer.entry();
    const TileGrid& grid = map_.grid();
    const bool isInRows = grid.orientation == GridShape::orthogonal || grid.orientation == GridShape::oblique;
    const Vec2 span = layer.spriteReach().grown(-1).size();
    const bool mayOverlap = grid.orientation != GridShape::orthogonal || span.x > grid.tile.width - 1 ||
                            span.y > grid.tile.height - 1;
    std::vector<ShownTile> shown;
    forEachTileNear(
        cell.key, layer, [&](Place place, Vec2 centre, TileNumber number, const PackedChunk& chunk) {
            if (entry.planes.at(layer.tile(number).high) != cell.key.plane)
                return;
            ShownTile tile{{centre.y, centre.x}, centre, number, {}};
            if (isInRows)
                tile.order = {entry.drawsUpward ? -place.row : place.row,
                              entry.drawsLeftward ? -place.column : place.column};
            if (const auto key = chunk.keys().find(LiveChunk::indexOf(place)); key != chunk.keys().end())
                tile.key = key->second;
            else if (entry.foot)
                tile.key = {noTier, centre.y + *entry.foot, std::numeric_limits<int>::max()};
            shown.push_back(tile);
        });
    if (!mayOverlap) // Then any order will do, and this one makes the fewest animations.
        shown = groupedByNumber(shown);
    else if (!std::ranges::is_sorted(shown, {}, &ShownTile::order))
        std::ranges::stable_sort(shown, {}, &ShownTile::order);

    for (auto run = shown.begin(); run != shown.end();) {
        const std::vector<LoadedAnimation>& parts = layer.partsOf(run->number, reader_);
        const Vec2 corner = layer.tile(run->number).corner + Vec2{0.5, 0.5};
        const auto end = std::find_if(run + 1, shown.end(), [&](const ShownTile& tile) {
            return parts.size() > 1 || tile.number != run->number || tile.key != run->key;
        });
        for (const LoadedAnimation& part : parts) {
            LoadedAnimation& animation = cell.animations.emplace_back(part);
            animation.cover = run->key;
            animation.places.resize(std::size_t(end - run));
            std::transform(run, end, animation.places.begin(), [&](const ShownTile& tile) {
                const Vec2 at = tile.centre + corner;
                return Point{int(std::floor(at.x)), int(std::floor(at.y))} + part.places.front();
            });
        }
        run = end;
    }
}

void LiveCells::addShapes(LoadedCell& cell, LiveLayer& layer) {
    const Box area = Box::of(map_.gridOf(objectPlane).rectOf(cell.key.cell)), reach = layer.shapeReach();
    auto& edgesOf = edges_[&layer];
    std::unordered_map<const Zone*, std::size_t> zoneIndices;
    const auto addZone = [&](const Zone& own, Vec2 centre) {
        const auto [index, isNew] = zoneIndices.try_emplace(&own);
        if (isNew) {
            ZoneLabel label = own;
            label.switchIndex = cell.key.switchIndex;
            index->second = std::size_t(
                std::ranges::find_if(cell.zones, [&](const ZoneLabel& one) { return one == label; }) -
                cell.zones.begin());
            if (index->second == cell.zones.size())
                cell.zones.push_back({std::move(label), {}});
        }
        for (const std::vector<Vec2>& ring : own.rings)
            for (Vec2& point : cell.zones[index->second].rings.emplace_back(ring))
                point = point + centre;
    };
    forEachTileNear(cell.key, layer, [&](Place, Vec2 centre, TileNumber number, const PackedChunk&) {
        const LiveTile& tile = layer.tile(number);
        edgesOf.resize(std::max<std::size_t>(edgesOf.size(), number + 1));
        auto& edges = edgesOf[number];
        const bool isNew = !edges, isInCell = area.touches({centre + reach.min, centre + reach.max});
        if (isNew)
            edges.emplace();
        for (const TileShapes* shapes : {&tile.ofGround, &tile.ofImage}) {
            for (std::size_t i = 0; isNew && i < shapes->colliders.size(); ++i)
                joiner_.appendEdges(*edges, shapes->colliders[i]);
            for (std::size_t i = 0; isInCell && i < shapes->zones.size(); ++i)
                addZone(shapes->zones[i], centre);
        }
        joiner_.add(*edges, centre);
    });
}

CellPtr LiveCells::make(CellKey key) {
    const auto cell = std::make_shared<LoadedCell>(LoadedCell{key});
    cell->key.revision = ++revisions_;
    double minEdge = 0;
    joiner_.clear();
    for (LiveLayer& layer : layers_.all()) {
        if (keyOf(key.plane, key.cell, layer) != key || reachOn(key.plane, layer).empty())
            continue;
        minEdge = layer.minEdge();
        key.plane == objectPlane ? addShapes(*cell, layer) : addPictures(*cell, layer);
    }
    if (key.plane != objectPlane)
        return cell->animations.empty() ? nullptr : cell;
    cell->pieces = joiner_.piecesIn(map_.gridOf(objectPlane).rectOf(key.cell), minEdge);
    for (Piece& piece : cell->pieces)
        piece.switchIndex = key.switchIndex;
    cell->index();
    return cell->pieces.empty() && cell->zones.empty() ? nullptr : cell;
}

} // namespace cellbake::loader
