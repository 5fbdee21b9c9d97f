// The grid that a map's tiles lie on. Not to be mistaken for the grid of cells.
#pragma once

#include "core/space.hpp"

#include <array>
#include <string_view>
#include <vector>

namespace cellbake {

/// Where one tile lies, by Tiled's own column and row. Either may be negative.
struct Place {
    int column = 0, row = 0;

    auto operator<=>(const Place&) const = default;
    Place operator+(Place other) const { return {column + other.column, row + other.row}; }
    Place operator-(Place other) const { return {column - other.column, row - other.row}; }
    Rect rect() const { return Rect::at({column, row}, {1, 1}); }
    bool isIn(const Rect& places) const {
        return column >= places.left && column < places.right && row >= places.top && row < places.bottom;
    }
};

/// Row by row.
template <class Visit>
void forEachPlace(const Rect& places, Visit visit) {
    for (int row = places.top; row < places.bottom; ++row)
        for (int column = places.left; column < places.right; ++column)
            visit(Place{column, row});
}

enum class GridShape { orthogonal, isometric, staggered, hexagonal, oblique };
inline constexpr std::array<std::string_view, 5> gridShapeNames{"orthogonal", "isometric", "staggered",
                                                                "hexagonal", "oblique"};

/// Whether places that share only a corner count as neighbours. A hexagonal grid has no such places.
enum class Diagonals { no, yes };

/// It goes on without end, also beyond the map.
struct TileGrid {
    GridShape orientation = GridShape::orthogonal;
    Size tile{1, 1};
    Vec2 origin;            ///< The centre of place 0,0, before its row or column is staggered.
    Rect places;            ///< The columns and rows that the map, or all maps of the world, lie in.
    bool staggersX = false; ///< Every other column is shifted down, and not every other row to the right.
    bool staggersEven = false;
    int hexSide = 0;
    Point skew;
    /// The rectangles of places that are on the map. Empty when all of `places` is.
    std::vector<Rect> ground{};

    bool operator==(const TileGrid&) const = default;

    /// The place whose ground holds the point. A point on a level or upright border belongs to the place
    /// below it or right of it.
    Place placeAt(Vec2 point) const;
    Vec2 centreOf(Place place) const;
    /// Four, eight or six, whether they are on the map or not.
    std::vector<Place> neighboursOf(Place place, Diagonals diagonal = Diagonals::no) const;

    /// Holds each place whose ground touches the box.
    Rect placesUnder(const Box& box) const;
    /// The parts of `area` that are on the map.
    std::vector<Rect> groundIn(const Rect& area) const;

    /// Directions are numbered round a place, so the opposite of one is half their count further on.
    int directionCount() const { return orientation == GridShape::hexagonal ? 6 : 8; }
    bool isDiagonal(int direction) const { return orientation != GridShape::hexagonal && direction % 2 == 1; }
    Place neighbour(Place place, int direction) const;

    bool isStaggered() const {
        return orientation == GridShape::staggered || orientation == GridShape::hexagonal;
    }
    bool isShifted(Place place) const {
        return isStaggered() && (((staggersX ? place.column : place.row) & 1) != 0) != staggersEven;
    }
};

} // namespace cellbake
