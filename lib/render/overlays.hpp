// How the grid, walls, zones and entities look when they are drawn over a map, in every command and the
// player.
#pragma once

#include "core/grid.hpp"
#include "format/objects.hpp"
#include "render/pen.hpp"

namespace cellbake::overlay {

inline constexpr Pixel gridColour = rgba(255, 255, 255, 110), objectColour = rgba(255, 230, 0),
                       tileColour = rgba(255, 150, 40), entityColour = rgba(0, 230, 255),
                       zoneColour = rgba(90, 255, 120);

/// Draws nothing when the lines would be so close that they hide the map.
void drawGrid(const Pen& pen, const Grid& grid, Pixel colour = gridColour);

/// With a dot where a cell border cut it.
void drawPiece(const Pen& pen, const Piece& piece);
void drawZone(const Pen& pen, const Zone& zone);
/// Without its colliders.
void drawEntity(const Pen& pen, const Entity& entity);

/// All of a cell's zones, walls and entities.
void drawObjects(const Pen& pen, const CellObjects& objects);

} // namespace cellbake::overlay
