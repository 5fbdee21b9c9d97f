#include "loader/queries.hpp"
#include "loader/streamer.hpp"

#include "memory_folder.hpp"

#include <doctest/doctest.h>

using namespace cellbake;
using namespace cellbake::loader;

TEST_CASE("a ray gives the first point, its distance and the normal that faces back") {
    MemoryFolder folder;
    folder.addObjects({0, 0}, {{}, {lineThrough({{12, 0}, {12, 16}}), lineThrough({{4, 0}, {4, 16}})}});
    Streamer streamer(folder.open());
    streamer.load(Vec2{});
    const RayHit hit = castRay(streamer.world(), {1, 2}, {25, 34}).value_or(RayHit{});
    CHECK(hit.point == Vec2{4, 6});
    CHECK(hit.distance == 5);
    CHECK(hit.normal == Vec2{-1, 0});
    CHECK(castRay(streamer.world(), {30, 8}, {0, 8}).value_or(RayHit{}).normal == Vec2{1, 0});
    CHECK(castRay(streamer.world(), {0, 8}, {4, 8}));
    CHECK_FALSE(castRay(streamer.world(), {5, 8}, {11, 8}));
    CHECK_FALSE(castRay(streamer.world(), {4, 8}, {4, 8}));
}

TEST_CASE("a box touches a piece only where an edge meets it") {
    MemoryFolder folder;
    Piece triangle = lineThrough({{0, 0}, {16, 0}, {16, 16}});
    triangle.closed = true;
    folder.addObjects({0, 0}, {{}, {triangle}});
    Streamer streamer(folder.open());
    streamer.load(Vec2{});
    CHECK(wallsTouching(streamer.world(), {{-5, -5}, {20, 20}}).size() == 1);
    CHECK(wallsTouching(streamer.world(), {{2, 6}, {6, 9}}).size() == 1);
    CHECK(wallsTouching(streamer.world(), {{2, 7}, {6, 9}}).empty());
    CHECK(wallsTouching(streamer.world(), {{10, 2}, {12, 4}}).empty());
}

TEST_CASE("queries find what stands out of its cell, and a tile object's collider once") {
    MemoryFolder folder;
    folder.addObjects({8, 0}, {{}, {lineThrough({{127.6, 0}, {127.6, 16}})}});
    folder.addObjects({9, 0}, {{}, {lineThrough({{900, 0}, {900, 16}})}});
    Entity crate = entityAt(3, {{140, 20}, {150, 24}});
    crate.colliders = {lineThrough({{140, 40}, {150, 40}})};
    folder.addObjects({8, 1}, {{crate}, {}});
    folder.addObjects({9, 1}, {{crate}, {}});
    Streamer streamer(folder.open());
    streamer.load(Vec2{140, 8});
    CHECK(castRay(streamer.world(), {120, 8}, {127.9, 8}));
    CHECK(castRay(streamer.world(), {890, 8}, {910, 8}));
    const std::vector<Wall> walls = wallsTouching(streamer.world(), {{130, 35}, {160, 45}});
    REQUIRE(walls.size() == 1);
    CHECK(walls[0].entity->id == 3);
}
