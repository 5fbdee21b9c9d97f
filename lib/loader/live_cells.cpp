#include "loader/live_cells.hpp"

namespace cellbake::loader {
namespace {

/// Holds every place whose centre lies in the box.
Rect placesRound(const TileGrid& grid, const Box& box) {
    return grid.placesUnder(box).grown(grid.orientation == GridShape::orthogonal || grid.isStaggered() ? 0
                                                                                                       : 1);
}

/// Holds the centres of all these places.
Box centresOf(const TileGrid& grid, const Rect& places) {
    Box box;
    for (const int row : {places.top, places.bottom - 1})
        for (const int column : {places.left, places.right - 1})
            box.add(grid.centreOf({column, row}));
    return grid.isStaggered() ? box.grown(std::max(grid.tile.width, grid.tile.height) / 2.0) : box;
}

/// The top-left of a tile's sprite.
Point cornerAt(const LiveTile& tile, Vec2 centre) {
    const Vec2 at = centre + (tile.corner + Vec2{0.5, 0.5});
    const auto floored = [](double value) { return int(value) - (value < int(value) ? 1 : 0); };
    return {floored(at.x), floored(at.y)};
}

struct ShownTile {
    std::pair<double, double> order;
    Point corner;
    TileNumber number;
    std::optional<DrawKey> key;
};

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
    const auto centreOf = [&, isPlain = grid.orientation == GridShape::orthogonal &&
                                        grid.skew == Point{}](Place place) {
        return isPlain ? Vec2{double(place.column) * grid.tile.width, double(place.row) * grid.tile.height} +
                             grid.origin
                       : grid.centreOf(place);
    };
    for (int row = places.top; row < places.bottom; ++row) {
        const PackedChunk* chunk = nullptr;
        for (Place place{places.left, row}; place.column < places.right; ++place.column) {
            if (place.column == places.left || place.column % LiveChunk::side == 0)
                chunk = layer.chunkAt(place);
            if (const TileNumber number = chunk ? chunk->at(LiveChunk::indexOf(place)) : 0; number != 0)
                if (const Vec2 centre = centreOf(place); centres.contains(centre))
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
    // Where tiles cannot overlap, any order will do, and one animation for each kind makes the fewest.
    std::vector<std::vector<Point>> cornersOf;
    forEachTileNear(cell.key, layer,
                    [&](Place place, Vec2 centre, TileNumber number, const PackedChunk& chunk) {
                        const LiveTile& tile = layer.tile(number);
                        if (entry.planes.at(tile.high) != cell.key.plane)
                            return;
                        const auto key = chunk.keys().find(LiveChunk::indexOf(place));
                        if (key == chunk.keys().end() && !entry.foot && !mayOverlap) {
                            if (cornersOf.size() <= number)
                                cornersOf.resize(number + 1);
                            if (cornersOf[number].empty())
                                cornersOf[number].reserve(32);
                            return cornersOf[number].push_back(cornerAt(tile, centre));
                        }
                        ShownTile next{{centre.y, centre.x}, cornerAt(tile, centre), number, {}};
                        if (isInRows)
                            next.order = {entry.drawsUpward ? -place.row : place.row,
                                          entry.drawsLeftward ? -place.column : place.column};
                        if (key != chunk.keys().end())
                            next.key = key->second;
                        else if (entry.foot)
                            next.key = {noTier, centre.y + *entry.foot, std::numeric_limits<int>::max()};
                        shown.push_back(next);
                    });

    const auto addRun = [&](TileNumber number, const std::optional<DrawKey>& key,
                            std::span<const Point> corners) {
        for (const LoadedAnimation& part : layer.partsOf(number, reader_)) {
            LoadedAnimation& animation = cell.animations.emplace_back(part);
            animation.cover = key;
            animation.places.assign(corners.begin(), corners.end());
            for (Point& place : animation.places)
                place = place + part.places.front();
        }
    };
    for (std::size_t number = 1; number < cornersOf.size(); ++number)
        if (!cornersOf[number].empty())
            addRun(TileNumber(number), {}, cornersOf[number]);
    if (!std::ranges::is_sorted(shown, {}, &ShownTile::order))
        std::ranges::stable_sort(shown, {}, &ShownTile::order);
    std::vector<Point> corners;
    for (auto run = shown.begin(); run != shown.end();) {
        const bool hasOnePart = layer.tile(run->number).parts.size() == 1;
        const auto end = std::find_if(run + 1, shown.end(), [&](const ShownTile& tile) {
            return !hasOnePart || tile.number != run->number || tile.key != run->key;
        });
        corners.clear();
        std::transform(run, end, std::back_inserter(corners),
                       [](const ShownTile& tile) { return tile.corner; });
        addRun(run->number, run->key, corners);
        run = end;
    }
}

LiveCells::Shapes LiveCells::shapesOfTile(const LiveTile& tile) {
    Shapes shapes;
    for (const TileShapes* own : {&tile.ofGround, &tile.ofImage}) {
        for (const Piece& collider : own->colliders)
            joiner_.appendEdges(shapes.edges, collider);
        for (const Zone& zone : own->zones)
            shapes.zones.push_back(&zone);
    }
    return shapes;
}

void LiveCells::addShapes(LoadedCell& cell, LiveLayer& layer) {
    const Box area = Box::of(map_.gridOf(objectPlane).rectOf(cell.key.cell)), reach = layer.shapeReach();
    auto& shapesOf = shapes_[&layer];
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
        if (shapesOf.size() <= number)
            shapesOf.resize(number + 1);
        std::optional<Shapes>& shapes = shapesOf[number];
        if (!shapes)
            shapes = shapesOfTile(layer.tile(number));
        if (!shapes->edges.empty())
            joiner_.add(shapes->edges, centre);
        if (!shapes->zones.empty() && area.touches({centre + reach.min, centre + reach.max}))
            for (const Zone* zone : shapes->zones)
                addZone(*zone, centre);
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
