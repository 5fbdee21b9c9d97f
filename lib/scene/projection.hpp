// Where a map's tiles and objects land on the screen, in each orientation.
#pragma once

#include "tiled/model.hpp"

namespace cellbake {

/// From stored object coordinates to the screen, for a grid of diamonds whose top corner is at `top`.
Affine isometricProjection(Size diamond, Vec2 top);

/// All positions are from the map's own origin.
class Projection {
public:
    explicit Projection(const tiled::Map& map);

    /// Where the bottom-left of a tile's image goes. Always a multiple of half a pixel.
    Vec2 anchor(Point tile) const;

    /// The ground that one tile covers, from its anchor.
    std::vector<Vec2> footprint() const;

    /// The y, from a tile's anchor, that tells the actors behind it from those in front of it.
    double foot() const;

    /// The bounds of the ground that a rectangle of tiles covers.
    Box bounds(const Rect& tiles) const;

    /// Tiles are drawn by rising key.
    std::pair<std::int64_t, std::int64_t> drawKey(Point tile) const;

    /// Whether tiles are drawn row by row from the top-left, as they are stored.
    bool drawsInStoredOrder() const {
        return drawKey({0, 0}) < drawKey({1, 0}) && drawKey({1, 0}) < drawKey({2, 0}) &&
               drawKey({2, 0}) < drawKey({0, 1});
    }

    /// From the coordinates in which objects are stored to the screen.
    Affine objectsToScreen() const;

    /// How far apart neighbouring tiles are, along a row and along a column of the map.
    Vec2 spacing() const;

    /// The same in stored object coordinates.
    Vec2 spacingForObjects() const;

private:
    bool isShifted(int index) const { return ((index & 1) != 0) != map_.staggersEven; }

    const tiled::Map& map_;
    Vec2 tile_;
    /// Of staggered and hexagonal grids: the slanted part of a side, and the distance between neighbours.
    Vec2 slant_, pitch_;
};

/// A map without layers, whose grid is that of the rectangle `tiles` of `map`.
tiled::Map gridOfPart(const tiled::Map& map, const Rect& tiles);

} // namespace cellbake
