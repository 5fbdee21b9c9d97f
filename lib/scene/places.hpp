// The grid of tiles of a map or world, and which of its places the maps cover.
#pragma once

#include "format/tile_grid.hpp"
#include "tiled/model.hpp"

namespace cellbake {

/// The map's own grid, where it lies in world space.
TileGrid gridOfMap(const tiled::Map& map);

/// The first map's grid, carried on over the whole world. Its places are numbered from the world's 0,0, as
/// they would be if that map lay there.
TileGrid gridOfWorld(const std::vector<tiled::Map>& maps);

/// The place of `grid` on which the map's tile 0,0 lies. Nothing unless each of its tiles lies exactly on a
/// place, and then tile c,r lies c columns and r rows further on.
std::optional<Place> firstPlaceOf(const tiled::Map& map, const TileGrid& grid);

/// The columns and rows of `grid` that a rectangle of the map's tiles overlaps.
Rect placesUnder(const tiled::Map& map, const Rect& tiles, const TileGrid& grid);

} // namespace cellbake
