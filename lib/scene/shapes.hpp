// The geometry of objects, and of the collision shapes of tiles.
#pragma once

#include "scene/looks.hpp"
#include "scene/outline_budget.hpp"

namespace cellbake {

/// From an object's own space, whose origin is its position, to the screen. Tiled rotates after projecting.
Affine shapeToScreen(const tiled::Object& object, const Affine& projection);

/// Whether the object is a line or an area: not a tile, a point or text, and of some size.
bool isOutlineShape(const tiled::Object& object);

/// The points of such an object, with curves flattened, through `transform`.
std::vector<Vec2> shapePoints(const tiled::Object& object, const Affine& transform, OutlineBudget& budget);

/// What such an object blocks with.
std::vector<Contour> outlinesOf(const tiled::Object& object, const Affine& projection, OutlineBudget& budget);

/// What a tile's collision editor holds. A point is a square of one pixel round it, and does not block.
struct TileShape : Outlines {
    std::string name{};
    bool isPoint = false;
};

inline bool isTileShape(const tiled::Object& object) {
    return isOutlineShape(object) || object.shape == tiled::Shape::point;
}

/// The collision shapes of a tile, placed exactly as its image of `imageSize` is.
std::vector<TileShape> collisionShapes(const TilePlacement& placement, Size imageSize, OutlineBudget& budget);

} // namespace cellbake
