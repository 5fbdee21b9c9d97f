#include "scene/projection.hpp"

namespace cellbake {

using enum GridShape;

namespace {

bool isStaggered(const tiled::Map& map) {
    return map.orientation == staggered || map.orientation == hexagonal;
}

} // namespace

Affine isometricProjection(Size diamond, Vec2 top) {
    const double across = diamond.width / (2.0 * diamond.height);
    return {{across, 0.5}, {-across, 0.5}, top};
}

Projection::Projection(const tiled::Map& map) : map_(map), tile_(map.tileSize.vec()) {
    if (!isStaggered(map))
        return;
    const Point side = map.staggersX ? Point{map.hexSide, 0} : Point{0, map.hexSide};
    // Tiled divides whole numbers here, so a grid of odd size loses a pixel.
    slant_ = Point{(map.tileSize.width - side.x) / 2, (map.tileSize.height - side.y) / 2}.vec();
    pitch_ = slant_ + side.vec();
    tile_ = pitch_ + slant_;
}

Vec2 Projection::anchor(Point tile) const {
    const double x = tile.x, y = tile.y;
    if (map_.orientation == orthogonal || map_.orientation == oblique)
        return {x * tile_.x + (y + 1) * map_.skew.x, (y + 1) * tile_.y + x * map_.skew.y};
    if (map_.orientation == isometric)
        return {(x - y + map_.size.height - 1) * tile_.x / 2, (x + y + 2) * tile_.y / 2};
    if (map_.staggersX)
        return {x * pitch_.x, (y + 1) * tile_.y + (isShifted(tile.x) ? pitch_.y : 0)};
    return {x * tile_.x + (isShifted(tile.y) ? pitch_.x : 0), y * pitch_.y + tile_.y};
}

std::vector<Vec2> Projection::footprint() const {
    const auto [width, height] = tile_;
    if (map_.orientation == orthogonal || map_.orientation == oblique) {
        const Vec2 across{width, double(map_.skew.y)}, up{-double(map_.skew.x), -height};
        return {up, up + across, across, {}};
    }
    if (map_.orientation == isometric)
        return {{width / 2, -height}, {width, -height / 2}, {width / 2, 0}, {0, -height / 2}};
    return {{slant_.x, -height}, {pitch_.x, -height}, {width, -pitch_.y}, {width, -slant_.y},
            {pitch_.x, 0},       {slant_.x, 0},       {0, -slant_.y},     {0, -pitch_.y}};
}

double Projection::foot() const {
    // Where the ground has slanted sides, an actor in front of one stands above the tile's bottom.
    const bool isInRows = map_.orientation == orthogonal || map_.orientation == oblique;
    return isInRows ? 0 : Box::around(footprint()).centre().y;
}

Box Projection::bounds(const Rect& tiles) const {
    const Box ground = Box::around(footprint());
    Box box;
    // The second row and column are tried too, since on a staggered grid they may be the shifted ones.
    for (const int y : {tiles.top, std::min(tiles.top + 1, tiles.bottom - 1), tiles.bottom - 1})
        for (const int x : {tiles.left, std::min(tiles.left + 1, tiles.right - 1), tiles.right - 1})
            box.add(Box{anchor({x, y}) + ground.min, anchor({x, y}) + ground.max});
    return box;
}

std::pair<std::int64_t, std::int64_t> Projection::drawKey(Point tile) const {
    const std::int64_t x = tile.x, y = tile.y;
    if (map_.orientation == orthogonal || map_.orientation == oblique)
        return {map_.drawsUpward ? -y : y, map_.drawsLeftward ? -x : x};
    if (map_.orientation == isometric)
        return {x + y, x};
    return {2 * y + (map_.staggersX && isShifted(tile.x) ? 1 : 0), x};
}

Affine Projection::objectsToScreen() const {
    if (map_.orientation == isometric)
        return isometricProjection(map_.tileSize, {std::floor(map_.size.height * tile_.x / 2), 0});
    if (map_.orientation == oblique)
        return {{1, map_.skew.y / tile_.x}, {map_.skew.x / tile_.y, 1}, {}};
    return {};
}

Vec2 Projection::spacing() const {
    if (!isStaggered(map_))
        return tile_;
    const Vec2 twice = anchor({2, 2}) - anchor({0, 0});
    return {std::max(1.0, twice.x / 2), std::max(1.0, twice.y / 2)};
}

Vec2 Projection::spacingForObjects() const {
    return map_.orientation == isometric ? Vec2{tile_.y, tile_.y} : spacing();
}

tiled::Map gridOfPart(const tiled::Map& map, const Rect& tiles) {
    tiled::Map part;
    part.orientation = map.orientation;
    part.size = tiles.size();
    part.tileSize = map.tileSize;
    part.hexSide = map.hexSide;
    part.skew = map.skew;
    part.staggersX = map.staggersX;
    const bool startsOdd = ((map.staggersX ? tiles.left : tiles.top) & 1) != 0;
    part.staggersEven = map.staggersEven != (isStaggered(map) && startsOdd);
    return part;
}

} // namespace cellbake
