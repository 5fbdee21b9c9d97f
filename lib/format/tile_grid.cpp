#include "format/tile_grid.hpp"

#include "core/limits.hpp"

namespace cellbake {
namespace {

/// A grid that staggers its columns is one that staggers its rows, with x and y swapped.
template <class Pair>
Pair swappedIf(bool isSwapped, Pair pair) {
    const auto [first, second] = pair;
    return isSwapped ? Pair{second, first} : pair;
}

/// How far a slanted side reaches along a staggered row and across it. Tiled divides whole numbers here.
Vec2 slantOf(const TileGrid& grid) {
    const Size tile = swappedIf(grid.staggersX, grid.tile);
    return Point{tile.width / 2, (tile.height - grid.hexSide) / 2}.vec();
}

/// From columns and rows to centres, on a grid that is not staggered.
Affine latticeOf(const TileGrid& grid) {
    const auto [width, height] = grid.tile.vec();
    if (grid.orientation == GridShape::isometric)
        return {{width / 2, height / 2}, {-width / 2, height / 2}, grid.origin};
    return {{width, double(grid.skew.y)}, {double(grid.skew.x), height}, grid.origin};
}

/// A game may ask about any point, even one that is not a number.
int indexBelow(double value) {
    return value > -limits::coordinate ? int(std::floor(std::min<double>(value, limits::coordinate)))
                                       : -limits::coordinate;
}

} // namespace

Place TileGrid::placeAt(Vec2 point) const {
    if (!isStaggered()) {
        // Dividing last keeps a point on a border exact.
        const Affine lattice = latticeOf(*this);
        const Vec2 fromCorner = point - lattice({-0.5, -0.5});
        return {indexBelow(cross(fromCorner, lattice.yAxis) / lattice.determinant()),
                indexBelow(cross(lattice.xAxis, fromCorner) / lattice.determinant())};
    }
    const Vec2 slant = slantOf(*this), at = swappedIf(staggersX, point - origin);
    const auto nearestIn = [&](int row) {
        const double shift = isShifted({row, row}) ? slant.x : 0;
        return swappedIf(staggersX, Place{indexBelow((at.x - shift + slant.x) / (2 * slant.x)), row});
    };
    // The point lies between the centres of two rows, and a slanted side parts them.
    const int row = indexBelow(at.y / (slant.y + hexSide));
    const Place upper = nearestIn(row);
    const Vec2 off = swappedIf(staggersX, point - centreOf(upper));
    const bool isAbove = (off.y - hexSide / 2.0) * slant.x + std::abs(off.x) * slant.y < slant.x * slant.y;
    return isAbove ? upper : nearestIn(row + 1);
}

Vec2 TileGrid::centreOf(Place place) const {
    if (!isStaggered())
        return latticeOf(*this)({double(place.column), double(place.row)});
    const Vec2 slant = slantOf(*this);
    const auto [along, row] = swappedIf(staggersX, place);
    return origin + swappedIf(staggersX, Vec2{(2.0 * along + (isShifted(place) ? 1 : 0)) * slant.x,
                                              row * (slant.y + hexSide)});
}

Rect TileGrid::placesUnder(const Box& box) const {
    Rect under;
    for (const Vec2 corner : box.corners())
        under = under.united(placeAt(corner).rect());
    return under.grown(isStaggered() ? 1 : 0);
}

std::vector<Rect> TileGrid::groundIn(const Rect& area) const {
    std::vector<Rect> parts;
    for (const Rect& part : ground.empty() ? std::span(&places, 1) : std::span(ground))
        if (part.overlaps(area))
            parts.push_back(part.clipped(area));
    return parts;
}

Place TileGrid::neighbour(Place place, int direction) const {
    using Steps = std::array<Place, 8>;
    static constexpr Steps squares{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
    // These count half places along a staggered row.
    static constexpr Steps diamonds{{{1, 1}, {0, 2}, {-1, 1}, {-2, 0}, {-1, -1}, {0, -2}, {1, -1}, {2, 0}}};
    static constexpr Steps hexagons{{{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}}};
    if (!isStaggered())
        return place + squares.at(direction);
    const auto [halves, rows] = (orientation == GridShape::hexagonal ? hexagons : diamonds).at(direction);
    return place + swappedIf(staggersX, Place{floorDiv(halves + (isShifted(place) ? 1 : 0), 2), rows});
}

std::vector<Place> TileGrid::neighboursOf(Place place, Diagonals diagonal) const {
    std::vector<Place> neighbours;
    for (int direction = 0; direction < directionCount(); ++direction)
        if (diagonal == Diagonals::yes || !isDiagonal(direction))
            neighbours.push_back(neighbour(place, direction));
    return neighbours;
}

} // namespace cellbake
