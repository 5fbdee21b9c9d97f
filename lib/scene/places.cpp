#include "scene/places.hpp"

#include "scene/build_scene.hpp"
#include "scene/projection.hpp"

#include <set>
#include <tuple>

namespace cellbake {
namespace {

/// Without `places`, which take a pass over an infinite map's tiles.
TileGrid endlessGridOf(const tiled::Map& map) {
    TileGrid grid;
    grid.orientation = map.orientation;
    grid.tile = map.tileSize;
    grid.staggersX = grid.isStaggered() && map.staggersX;
    grid.staggersEven = grid.isStaggered() && map.staggersEven;
    grid.hexSide = map.hexSide;
    grid.skew = map.skew;
    const Projection projection(map);
    grid.origin = map.position.vec() + projection.anchor({}) + Box::around(projection.footprint()).centre() -
                  grid.centreOf({});
    return grid;
}

/// The same ground, numbered so that place 0,0 becomes `first`.
TileGrid renumbered(TileGrid grid, Place first) {
    const Vec2 centre = grid.centreOf({});
    grid.staggersEven = grid.isShifted(first);
    grid.origin = grid.origin + (centre - grid.centreOf(first));
    return grid;
}

/// As `placeAt`, but right for place 0,0 even on a grid whose tiles have no area.
Place placeOfOrigin(const TileGrid& grid, Vec2 point) {
    return point == grid.centreOf({}) ? Place() : grid.placeAt(point);
}

/// Joins the rectangles that share a whole side: first along rows, then along columns.
std::vector<Rect> joinedRects(std::vector<Rect> rects) {
    for (const bool isAlongRows : {true, false}) {
        const auto key = [&](const Rect& rect) {
            return isAlongRows ? std::array{rect.top, rect.bottom, rect.left, rect.right}
                               : std::array{rect.left, rect.right, rect.top, rect.bottom};
        };
        std::sort(rects.begin(), rects.end(), [&](const Rect& a, const Rect& b) { return key(a) < key(b); });
        std::vector<Rect> joined;
        for (const Rect& rect : rects) {
            const auto now = key(rect), last = key(joined.empty() ? Rect() : joined.back());
            if (!joined.empty() && now[0] == last[0] && now[1] == last[1] && now[2] <= last[3])
                joined.back() = joined.back().united(rect);
            else
                joined.push_back(rect);
        }
        rects = std::move(joined);
    }
    return rects;
}

/// The map's rectangle of tiles. An infinite map is left without its wide voids, which a search for a path
/// would never get to the end of.
std::vector<Rect> tilesOnMap(const tiled::Map& map) {
    const Rect extent = tileExtent(map);
    const Grid squares{{256, 256}};
    if (!map.infinite || std::max(extent.width(), extent.height()) <= 2 * squares.cell.width)
        return {extent};
    std::set<Cell> filled;
    tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) {
        for (const tiled::TileChunk& chunk : layer.chunks)
            for (const auto& tile : chunk.tiles)
                filled.insert(squares.cellAt(chunk.positionOf(tile.index)));
    });
    std::vector<Rect> parts;
    parts.reserve(filled.size());
    for (const Cell square : filled)
        parts.push_back(squares.rectOf(square).grown(squares.cell.width).clipped(extent));
    return joinedRects(std::move(parts));
}

void addGround(TileGrid& grid, const std::vector<tiled::Map>& maps) {
    std::vector<Rect> ground;
    for (const tiled::Map& map : maps)
        for (const Rect& tiles : tilesOnMap(map))
            grid.places = grid.places.united(ground.emplace_back(placesUnder(map, tiles, grid)));
    if (ground = joinedRects(std::move(ground)); ground.size() > 1)
        grid.ground = std::move(ground);
}

} // namespace

TileGrid gridOfMap(const tiled::Map& map) {
    TileGrid grid = endlessGridOf(map);
    grid.places = tileExtent(map);
    return grid;
}

TileGrid gridOfWorld(const std::vector<tiled::Map>& maps) {
    TileGrid grid = endlessGridOf(maps.front());
    grid = renumbered(grid, placeOfOrigin(grid, grid.centreOf({}) + maps.front().position.vec()));
    addGround(grid, maps);
    return grid;
}

std::optional<Place> firstPlaceOf(const tiled::Map& map, const TileGrid& grid) {
    const TileGrid own = endlessGridOf(map);
    const Place first = placeOfOrigin(grid, own.centreOf({}));
    const auto lattice = [](const TileGrid& of) {
        return std::tie(of.orientation, of.tile, of.origin, of.staggersX, of.staggersEven, of.hexSide,
                        of.skew);
    };
    return lattice(renumbered(own, first)) == lattice(grid) ? std::optional(first) : std::nullopt;
}

Rect placesUnder(const tiled::Map& map, const Rect& tiles, const TileGrid& grid) {
    if (const std::optional<Place> first = firstPlaceOf(map, grid))
        return tiles.moved({first->column, first->row});
    const TileGrid own = endlessGridOf(map);
    const std::vector<Vec2> corners = Projection(map).footprint();
    const Vec2 middle = Box::around(corners).centre();
    Rect places;
    for (const int row : {tiles.top, tiles.bottom - 1})
        for (const int column : {tiles.left, tiles.right - 1})
            for (const Vec2 corner : corners) {
                // Just inside the corner, so that a place which only touches the tile is left out.
                const Place place = grid.placeAt(own.centreOf({column, row}) + (corner - middle) * 0.999);
                places = places.united(Rect::at({place.column, place.row}, {1, 1}));
            }
    return places;
}

} // namespace cellbake
