#include "scene/places.hpp"
#include "scene/projection.hpp"
#include "support/dice.hpp"

#include <doctest/doctest.h>

#include <set>

using namespace cellbake;

namespace {

tiled::Map mapWithAnyGrid(Dice& dice) {
    tiled::Map map;
    map.orientation = GridShape(dice.whole(0, 4));
    map.size = {dice.whole(1, 9), dice.whole(1, 9)};
    map.tileSize = {dice.whole(12, 40), dice.whole(12, 40)};
    map.staggersX = dice.whole(0, 1) == 1;
    map.staggersEven = dice.whole(0, 1) == 1;
    if (map.orientation == GridShape::hexagonal)
        map.hexSide = dice.whole(1, 9);
    if (map.orientation == GridShape::oblique)
        map.skew = {dice.whole(-8, 8), dice.whole(-8, 8)};
    return map;
}

/// The corners of the ground that Tiled gives a tile, each once.
std::vector<Vec2> groundOfTile(const tiled::Map& map, Place place) {
    const Projection projection(map);
    std::vector<Vec2> corners;
    for (const Vec2 offset : projection.footprint()) {
        const Vec2 corner = projection.anchor({place.column, place.row}) + offset;
        if (std::count(corners.begin(), corners.end(), corner) == 0)
            corners.push_back(corner);
    }
    return corners;
}

tiled::Map plainMapAt(Point position, Size size, Size tile = {16, 16}) {
    tiled::Map map;
    map.position = position;
    map.size = size;
    map.tileSize = tile;
    return map;
}

} // namespace

TEST_CASE("a place is the ground of Tiled's tile of that column and row, and its neighbours touch it") {
    Dice dice(1);
    for (int round = 0; round < 500; ++round) {
        CAPTURE(round);
        const tiled::Map map = mapWithAnyGrid(dice);
        const TileGrid grid = gridOfMap(map);
        const Vec2 point = dice.within({{-300, -300}, {300, 300}});
        const Place place = grid.placeAt(point);
        const std::vector<Vec2> ground = groundOfTile(map, place);
        for (std::size_t i = 0; i < ground.size(); ++i)
            REQUIRE(cross(ground[(i + 1) % ground.size()] - ground[i], point - ground[i]) >= 0);
        REQUIRE(grid.centreOf(place) == Box::around(ground).centre());

        std::set<Place> bySide, byCorner;
        for (int i = 0; i < 25; ++i) {
            const Place other = place + Place{i % 5 - 2, i / 5 - 2};
            int shared = 0;
            for (const Vec2 corner : groundOfTile(map, other))
                shared += int(std::count(ground.begin(), ground.end(), corner));
            if (shared == 2)
                bySide.insert(other);
            if (shared == 1 || shared == 2)
                byCorner.insert(other);
        }
        const auto sides = grid.neighboursOf(place), all = grid.neighboursOf(place, Diagonals::yes);
        REQUIRE(std::set(sides.begin(), sides.end()) == bySide);
        REQUIRE(std::set(all.begin(), all.end()) == byCorner);
        for (int way = 0, count = grid.directionCount(); way < count; ++way)
            REQUIRE(grid.neighbour(grid.neighbour(place, way), (way + count / 2) % count) == place);
    }
}

TEST_CASE("a point on a border is in the place right of it and below it") {
    const TileGrid grid = gridOfMap(plainMapAt({}, {4, 4}, {49, 15}));
    for (int i = -50; i < 50; ++i)
        CHECK(grid.placeAt({49.0 * i, 15.0 * i}) == Place{i, i});
}

TEST_CASE("a world has the grid of its first map, numbered from the world's origin") {
    const std::vector maps{plainMapAt({163, -32}, {4, 2}), plainMapAt({-13, 0}, {3, 3}),
                           plainMapAt({227, 8}, {2, 1}, {32, 32})};
    const TileGrid grid = gridOfWorld(maps);
    CHECK(grid.centreOf({0, 0}) == Vec2{11, 8});
    CHECK(firstPlaceOf(maps[0], grid) == Place{10, -2});
    CHECK(firstPlaceOf(maps[1], grid) == Place{-1, 0});
    CHECK_FALSE(firstPlaceOf(maps[2], grid));
    CHECK(placesUnder(maps[2], {0, 0, 2, 1}, grid) == Rect{14, 0, 18, 3});
    CHECK(grid.places == Rect{-1, -2, 18, 3});
}

TEST_CASE("wherever a world puts its first map, that map's tiles lie on places") {
    Dice dice(2);
    for (int round = 0; round < 200; ++round) {
        CAPTURE(round);
        tiled::Map map = mapWithAnyGrid(dice);
        map.position = {dice.whole(-500, 500), dice.whole(-500, 500)};
        const TileGrid grid = gridOfWorld({map});
        const Place tile{dice.whole(0, 5), dice.whole(0, 5)};
        REQUIRE(grid.centreOf(firstPlaceOf(map, grid).value_or(Place{999, 999}) + tile) ==
                Box::around(groundOfTile(map, tile)).centre() + map.position.vec());
    }
}
