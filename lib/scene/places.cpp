#include "scene/places.hpp"

#include "scene/build_scene.hpp"
#include "scene/projection.hpp"

namespace cellbake {
namespace {

/// Without `places`, which take a pass over an infinite map's tiles.
TileGrid endlessGridOf(const tiled::Map& map) {
    static_assert(int(GridShape::oblique) == int(tiled::Orientation::oblique));
    TileGrid grid;
    grid.orientation = GridShape(map.orientation);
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

} // namespace

TileGrid gridOfMap(const tiled::Map& map) {
    TileGrid grid = endlessGridOf(map);
    grid.places = tileExtent(map);
    return grid;
}

TileGrid gridOfWorld(const std::vector<tiled::Map>& maps) {
    if (maps.front().position == Point{} && maps.size() == 1)
        return gridOfMap(maps.front());
    TileGrid grid = endlessGridOf(maps.front());
    grid = renumbered(grid, grid.placeAt(grid.centreOf({}) + maps.front().position.vec()));
    for (const tiled::Map& map : maps)
        grid.places = grid.places.united(placesUnder(map, tileExtent(map), grid));
    return grid;
}

std::optional<Place> firstPlaceOf(const tiled::Map& map, const TileGrid& grid) {
    const TileGrid own = endlessGridOf(map);
    const Place first = grid.placeAt(own.centreOf({}));
    TileGrid moved = renumbered(own, first);
    moved.places = grid.places;
    return moved == grid ? std::optional(first) : std::nullopt;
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
