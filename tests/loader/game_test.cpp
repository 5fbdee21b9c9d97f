#include "game.hpp"
#include "start.hpp"
#include "view.hpp"
#include "walk.hpp"

#include "memory_folder.hpp"
#include "support/scratch.hpp"

#include <doctest/doctest.h>

using namespace cellbake;
using namespace cellbake::loader;
using namespace cellbake::play;
using doctest::Approx;

namespace {

Box viewAt(Vec2 point) {
    return {point, point};
}

/// For a second, in a Level or a Game.
template <class Played>
Vec2 walk(Played& played, Vec2 velocity) {
    for (int step = 0; step < stepsPerSecond; ++step) {
        played.stream(viewAt(played.position()), loader::Wait::yes);
        played.step(velocity);
    }
    return played.position();
}

/// It ends the manifest in a space for each px, so that builds differ even where file times are coarse.
void saveWallAt(double x, const Path& path) {
    MemoryFolder folder;
    folder.addObjects({int(x) / 16, 0}, {{}, {lineThrough({{x, 0}, {x, 16}})}});
    folder.saveTo(path);
    writeFile(path / manifestName, writeManifest(folder.manifest, {}) + std::string(int(x), ' '));
}

} // namespace

TEST_CASE("an open line blocks from both sides and at its tips, also a billion px out") {
    for (const int column : {0, 62'000'000}) {
        const double x = column * 16.0;
        MemoryFolder folder;
        folder.manifest.layout.objectGrid.last.column = column;
        folder.addObjects({column, 0}, {{}, {lineThrough({{x + 8, 2}, {x + 8, 14}})}});
        for (const Vec2 way : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            Level level(folder.open(), Vec2{x + 8, 8} - way * 30);
            const double halfWall = 6 * std::abs(way.y);
            CHECK(dot(Vec2{x + 8, 8} - walk(level, way * 100), way) ==
                  Approx(halfWall + characterRadius).epsilon(0.05));
        }
    }
}

TEST_CASE("a tile object's collider blocks, even with edges too short for Box2D") {
    MemoryFolder folder;
    Entity crate = entityAt(1, {{0, 0}, {16, 16}});
    crate.colliders = {lineThrough({{0, 0}, {0, 0.001}, {0, 16}}), lineThrough({{9, 9}, {9, 9.01}})};
    folder.addObjects({0, 0}, {{crate}, {}});
    Level level(folder.open(), {-30, 8});
    CHECK(walk(level, {100, 0}).x == Approx(-characterRadius).epsilon(0.05));
}

TEST_CASE("the character waits for the walls round it") {
    MemoryFolder folder;
    folder.addObjects({0, 0}, {});
    Level level(folder.open(), {8, 8});
    level.step({100, 0});
    CHECK(level.position() == Vec2{8, 8});
    CHECK(walk(level, {100, 0}).x == Approx(108));
}

TEST_CASE("static bodies come and go with their cells") {
    MemoryFolder folder;
    Entity crate = entityAt(1, {{0, 0}, {4, 4}});
    crate.colliders = {lineThrough({{0, 0}, {4, 4}})};
    folder.addObjects({0, 0}, {{crate}, {lineThrough({{0, 8}, {16, 8}})}});
    Streamer streamer(folder.open());
    Physics physics({});
    physics.apply(streamer.load(Vec2{}));
    CHECK(physics.world().GetBodyCount() == 2);
    physics.apply(streamer.load(Vec2{100, 100}));
    CHECK(physics.world().GetBodyCount() == 0);
}

TEST_CASE("moving the origin of the physics moves nothing in the world") {
    MemoryFolder folder;
    folder.addObjects({9, 0}, {{}, {lineThrough({{9000, 0}, {9000, 16}})}});
    Level level(folder.open(), {0, 8});
    for (int second = 0; second < 40; ++second)
        walk(level, {240, 0});
    CHECK(std::abs(level.position().x - (9000 - characterRadius)) < 0.5);
}

TEST_CASE("the game reloads a rebuilt folder and keeps the position") {
    const Scratch scratch;
    saveWallAt(40, scratch.path());
    Game game(scratch.path(), {0, 8});
    const Vec2 atWall = walk(game, {100, 0});
    CHECK(atWall.x == Approx(35).epsilon(0.01));
    CHECK_FALSE(game.reloadIfRebuilt(viewAt(atWall)));

    writeFile(scratch.path() / manifestName, unfinishedManifest({}));
    CHECK_FALSE(game.reloadIfRebuilt(viewAt(atWall)));
    CHECK(game.obstacle().find("unfinished") != std::string::npos);

    saveWallAt(90, scratch.path());
    CHECK(game.reloadIfRebuilt(viewAt(atWall)));
    CHECK(game.obstacle().empty());
    CHECK(game.position().x == Approx(atWall.x));
    CHECK(walk(game, {100, 0}).x == Approx(85).epsilon(0.01));
}

TEST_CASE("a changed file ends the game, unless a rebuild explains it") {
    const Scratch scratch;
    saveWallAt(90, scratch.path());
    Game game(scratch.path(), {0, 8});
    SUBCASE("by hand") {
        writeFile(scratch.path() / "5-0.objXml", "<p/>");
        CHECK_THROWS_AS(walk(game, {200, 0}), Error);
    }
    SUBCASE("by a rebuild") {
        saveWallAt(91, scratch.path());
        CHECK(walk(game, {200, 0}).x < 80);
        CHECK(game.reloadIfRebuilt(viewAt(game.position())));
        CHECK(walk(game, {200, 0}).x == Approx(86).epsilon(0.01));
    }
}

TEST_CASE("the character is drawn among the sprites by its feet, and under the high plane") {
    MemoryFolder folder;
    folder.manifest.layout.background = "#00ff00";
    folder.add("sprites-16x16-0.png", Image({16, 16}, blue));
    Entity tree = entityAt(1, {{0, 0}, {16, 16}});
    tree.sprite = {16, 0, {{"sprites-16x16-0.png", {16, 16}, true, {{100, 0, 0}}, {{0, 0}}}}};
    folder.addObjects({0, 0}, {{tree}, {}});
    folder.add("1-0_high.png", Image({16, 16}, red));
    Streamer streamer(folder.open());
    streamer.load(Vec2{});
    const auto pixelAt = [&](Point pixel, Vec2 feet) {
        const Rect view = Rect::at(pixel, {1, 1});
        return drawView(streamer.map().layout(), drawList(streamer.world(), Box::of(view), 0), view, 0,
                        {feet, {}})
            .at(0, 0);
    };
    CHECK(pixelAt({8, 10}, {8, 15}) == blue);
    CHECK(pixelAt({8, 10}, {8, 17}) != blue);
    CHECK(pixelAt({24, 10}, {24, 17}) == red);
    CHECK(pixelAt({-50, 10}, {24, 17}) == green);
}

TEST_CASE("the start is an entity, or else drawn ground outside the obstacle in the middle") {
    MemoryFolder folder;
    Piece rock = lineThrough({{-30, -30}, {30, -30}, {30, 30}, {-30, 30}});
    rock.closed = true;
    folder.addObjects({0, 0}, {{}, {rock}});
    CellRange{{-2, -2}, {9, 1}}.forEach([&](Cell cell) {
        folder.add(pictureName(cell, "down"), Image({16, 16}, red));
    });
    SUBCASE("no entities") {
        const Vec2 start = defaultStart(folder.open());
        CHECK(Box{{30 + characterRadius, -32}, {60, 32}}.contains(start));
    }
    SUBCASE("entities") {
        folder.manifest.layout.entities = {{1, "spawn", "", {{2, 2}, {4, 6}}, {}},
                                           {2, "door", "", viewAt({7, 7}), {}}};
        CHECK(defaultStart(folder.open()) == Vec2{3, 4});
        CHECK(placeOf(folder.open(), "door") == Vec2{7, 7});
        CHECK_THROWS_WITH(placeOf(folder.open(), "gate"),
                          "no entity is named \"gate\"; the map has door, spawn");
    }
    SUBCASE("other spellings") {
        auto& entities = folder.manifest.layout.entities;
        entities = {{1, "respawn", "", viewAt({1, 1}), {}}, {2, "Player_Start", "", viewAt({2, 2}), {}}};
        CHECK(defaultStart(folder.open()) == Vec2{2, 2});
        entities.push_back({3, "Spawn", "", viewAt({3, 3}), {}});
        folder.files.erase(manifestName);
        CHECK(defaultStart(folder.open()) == Vec2{3, 3});
        CHECK(placeOf(folder.open(), "RESPAWN") == Vec2{1, 1});
    }
}

TEST_CASE("a scripted walk") {
    const Walk script("right:2, up+left+run:1,wait:3");
    CHECK(script.frames() == 6);
    CHECK(script.at(1).velocity() == Vec2{120, 0});
    CHECK(length(script.at(2).velocity()) == Approx(240));
    CHECK(script.at(3).velocity() == Vec2{});
    CHECK(script.at(6).velocity() == Vec2{});
    for (const char* wrong : {"right", "north:5", "up:0", ":5", "up:1,,up:1", "up:99999999999"})
        CHECK_THROWS_AS(Walk{wrong}, Error);
}
