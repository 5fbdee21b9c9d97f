#include "render/overlays.hpp"

#include <vector>

namespace cellbake::overlay {

void drawGrid(const Pen& pen, const Grid& grid, Pixel colour) {
    constexpr double closestLines = 4;
    if (std::min(grid.cell.width, grid.cell.height) * pen.scale() < closestLines)
        return;
    const Box box = pen.area();
    const auto [first, last] = grid.cellsUnder(box.pixels());
    const Vec2 size = grid.cell.vec();
    for (int column = first.column; column <= last.column; ++column)
        pen.line({column * size.x, box.min.y}, {column * size.x, box.max.y}, colour);
    for (int row = first.row; row <= last.row; ++row)
        pen.line({box.min.x, row * size.y}, {box.max.x, row * size.y}, colour);
}

void drawPiece(const Pen& pen, const Piece& piece) {
    pen.path(piece.points, piece.closed, piece.id != 0 ? objectColour : tileColour);
    if (!piece.closed && piece.before)
        pen.ring(piece.points.front(), 0, 2, white);
}

void drawZone(const Pen& pen, const Zone& zone) {
    for (const std::vector<Vec2>& ring : zone.rings)
        pen.path(ring, true, zoneColour);
}

void drawEntity(const Pen& pen, const Entity& entity) {
    const std::array corners = entity.box.corners();
    pen.path(entity.points.empty() ? std::span<const Vec2>(corners) : entity.points,
             entity.shape != "polyline", entityColour);
    if (entity.box.min == entity.box.max)
        pen.ring(entity.box.min, 2, 4, entityColour);
}

void drawObjects(const Pen& pen, const CellObjects& objects) {
    for (const Zone& zone : objects.zones)
        drawZone(pen, zone);
    for (const Piece& piece : objects.pieces)
        drawPiece(pen, piece);
    for (const Entity& entity : objects.entities) {
        drawEntity(pen, entity);
        for (const Piece& collider : entity.colliders)
            drawPiece(pen, collider);
    }
}

} // namespace cellbake::overlay
