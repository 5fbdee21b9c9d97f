// Zones, separate layers and sorted tiles, from a map through the baker to the loader and Box2D.
#include "core/text.hpp"
#include "level.hpp"
#include "loader/draw_list.hpp"
#include "loader/queries.hpp"

#include "support/dice.hpp"
#include "support/memory_project.hpp"

#include <doctest/doctest.h>

#include <functional>
#include <set>
#include <string>
#include <vector>

using namespace cellbake;
using namespace cellbake::loader;
using namespace cellbake::play;

namespace {

constexpr auto layer = MemoryProject::layer;
constexpr Box everywhere{{-64, -64}, {256, 256}};
using Ring = std::vector<Vec2>;
using Classes = std::multiset<std::string>;

/// Where Tiled puts the tiles of an 8x8 map.
struct GridCase {
    const char* attributes;
    Ring footprint; ///< Convex and clockwise.
    std::function<Point(int, int)> place;
};

std::vector<GridCase> tileGrids() {
    const Ring diamond{{8, 0}, {16, 4}, {8, 8}, {0, 4}};
    return {
        {R"(orientation="orthogonal" tileheight="16")",
         {{0, 0}, {16, 0}, {16, 16}, {0, 16}},
         [](int x, int y) {
             return Point{16 * x, 16 * y};
         }},
        {R"(orientation="isometric" tileheight="8")", diamond,
         [](int x, int y) {
             return Point{8 * (x - y + 7), 4 * (x + y)};
         }},
        {R"(orientation="staggered" tileheight="8" staggeraxis="y" staggerindex="odd")", diamond,
         [](int x, int y) {
             return Point{16 * x + y % 2 * 8, 4 * y};
         }},
        {R"(orientation="hexagonal" tileheight="16" hexsidelength="8" staggeraxis="x" staggerindex="odd")",
         {{4, 0}, {12, 0}, {16, 8}, {12, 16}, {4, 16}, {0, 8}},
         [](int x, int y) {
             return Point{12 * x, 16 * y + x % 2 * 8};
         }},
        {R"(orientation="oblique" tileheight="16" skewx="4")",
         {{0, 0}, {16, 0}, {20, 16}, {4, 16}},
         [](int x, int y) {
             return Point{16 * x + 4 * y, 16 * y};
         }}};
}

/// Two convex shapes meet unless an edge of one has all of the other outside it.
bool meets(const Ring& tile, const Box& box) {
    const Ring corners{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    for (std::size_t i = 0; i < tile.size(); ++i) {
        const Vec2 from = tile[i], edge = tile[(i + 1) % tile.size()] - from;
        if (std::all_of(corners.begin(), corners.end(), [&](Vec2 at) { return cross(edge, at - from) < 0; }))
            return false;
    }
    return Box::around(tile).touches(box);
}

Classes classesOf(const std::vector<const Zone*>& zones) {
    Classes classes;
    for (const Zone* zone : zones)
        classes.insert(zone->className);
    return classes;
}

constexpr std::string_view solidTile =
    R"(<tile id="0" type="oak"><objectgroup><object width="16" height="16"/></objectgroup></tile>)";

/// A door in a separate group, and a bar that starts off.
void bakeHouse(MemoryProject& project) {
    project.job.options.separateLayers = {"house", "door", "bar"};
    project.setMap(solidTile, R"(<group name="house">)" + layer(R"(name="door")", "0,1", 2, 1) +
                                  R"(<objectgroup><object id="1" name="cat" x="30" width="9" height="9"/>)"
                                  "</objectgroup></group>" +
                                  layer(R"(name="bar" visible="0")", "0,0,0,0,1", 5, 1));
    project.bake();
}

} // namespace

TEST_CASE("zones agree with the tile grid on every orientation, also on edges and cell borders") {
    for (const GridCase& grid : tileGrids()) {
        CAPTURE(std::string(grid.attributes));
        Dice dice(12);
        std::string gids;
        std::vector<std::pair<std::string, Ring>> tiles;
        for (int i = 0; i < 64; ++i) {
            const int gid = dice.whole(0, 3);
            gids += fmt::format("{}{}", i > 0 ? "," : "", gid);
            Ring ring = grid.footprint;
            std::transform(ring.begin(), ring.end(), ring.begin(),
                           Affine::shift(grid.place(i % 8, i / 8).vec()));
            if (gid > 0)
                tiles.emplace_back(std::to_string(gid), ring);
        }
        const auto expected = [&](const Box& box) {
            Classes classes;
            for (const auto& [name, ring] : tiles)
                if (!classes.contains(name) && meets(ring, box))
                    classes.insert(name);
            return classes;
        };
        MemoryProject project;
        project.job.options.objectCell = {23, 11};
        project.setMap(R"(<tile id="0" type="1"/><tile id="1" type="2"/><tile id="2" type="3"/>)",
                       layer("", gids, 8, 8), grid.attributes);
        project.bake();
        Streamer streamer{BakedMap(project.output)};
        streamer.load(everywhere);

        for (int y = -2; y < 140; ++y)
            for (int x = -2; x < 164; ++x) {
                // A point on an edge belongs to what lies right of it, or else below it.
                const Vec2 point = Point{x, y}.vec(), nudged = point + Vec2{1e-3, 1e-6};
                CAPTURE(pointText(point));
                REQUIRE(classesOf(zonesAt(streamer.world(), point)) == expected({nudged, nudged}));
            }
        for (int i = 0; i < 2000; ++i) {
            const Vec2 corner = dice.within({{-20, -20}, {150, 130}});
            const Box box{corner, corner + dice.within({{}, {1, 1}}) * dice.between(0, 30)};
            REQUIRE(classesOf(zonesAt(streamer.world(), corner)) == expected({corner, corner}));
            REQUIRE(classesOf(zonesAt(streamer.world(), box)) == expected(box));
        }
    }
}

TEST_CASE("a separate layer is there only while it and its separate groups are on") {
    MemoryProject project;
    bakeHouse(project);
    Streamer streamer{BakedMap(project.output)};
    const World& world = streamer.world();
    Physics physics({});
    physics.apply(streamer.load(everywhere));
    const auto checkDoor = [&](bool isThere) {
        CHECK(castRay(world, {0, 8}, {99, 8}).has_value() == isThere);
        CHECK(zonesAt(world, Vec2{20, 8}).size() == std::size_t(isThere));
        CHECK(drawList(world, everywhere, 0).down.size() == std::size_t(isThere));
        CHECK(physics.world().GetBodyCount() == int(isThere));
    };
    checkDoor(true);
    const Changes changes = streamer.switchLayer("house", false);
    physics.apply(changes);
    checkDoor(false);
    CHECK((changes.sleptEntities.size() == 1 && world.entities().empty() && world.isLayerOn("door")));
    CHECK(streamer.switchLayer("door", false).sleptCells.empty());
    physics.apply(streamer.switchLayer("house", true));
    checkDoor(false);
    CHECK(world.entities().size() == 1);

    // The switches outlast the cells.
    physics.apply(streamer.load(Vec2{9000, 9000}));
    physics.apply(streamer.load(everywhere));
    checkDoor(false);
    physics.apply(streamer.switchLayer("door", true));
    CHECK(streamer.switchLayer("door", true).wokenCells.empty());
    checkDoor(true);
    CHECK_THROWS_AS(streamer.switchLayer("cellar", true), Error);
}

TEST_CASE("the character is stopped by the layers that are on, also after a reload") {
    MemoryProject project;
    bakeHouse(project);
    const auto walkEast = [](Level& level) {
        for (int step = 0; step < stepsPerSecond; ++step) {
            level.stream(everywhere, loader::Wait::yes);
            level.step({120, 0});
        }
        return std::round(level.position().x + characterRadius);
    };
    Level level(BakedMap(project.output), {0, 8});
    CHECK(walkEast(level) == 16);
    level.switchLayer("door", false);
    level.switchLayer("bar", true);
    Level reloaded(BakedMap(project.output), level);
    CHECK(walkEast(reloaded) == 64);
}

TEST_CASE("the player and its zones switch a layer by its path, and leave its namesakes alone") {
    MemoryProject project;
    project.job.options.separateLayers = {"roof"};
    project.job.options.zoneLayers = {"zones"};
    const std::string roof = layer(R"(name="roof")", "1", 1, 1);
    project.setMap(
        "", R"(<group name="inn">)" + roof + R"(</group><group name="barn">)" + roof + "</group>" + roof +
                R"(<objectgroup name="zones"><object id="1" x="32" width="16" height="16"><properties>)"
                R"(<property name="hides" value="barn/roof"/></properties></object></objectgroup>)");
    project.bake();
    const auto roofsOf = [](const Level& level) {
        return std::array{level.world().isOn(1), level.world().isOn(3), level.world().isOn(4)};
    };
    Level outside(BakedMap(project.output), {8, 8}), inside(BakedMap(project.output), {40, 8});
    outside.switchLayer("inn/roof", false);
    CHECK(roofsOf(outside) == std::array{false, true, true});
    outside.switchLayer("roof", false);
    outside.switchLayer("barn/roof", true);
    CHECK(roofsOf(Level(BakedMap(project.output), outside)) == std::array{false, true, false});
    inside.stream(everywhere, loader::Wait::yes);
    CHECK(roofsOf(inside) == std::array{true, false, true});
}

TEST_CASE("a sorted tile is drawn once, among the tile objects by its foot") {
    MemoryProject project;
    project.job.options.objectCell = {10, 10};
    project.job.options.sortLayers = {"trees"};
    project.setMap("", layer(R"(name="trees")", "1,0,1", 1, 3) +
                           R"(<objectgroup><object id="1" gid="2" x="4" y="30"/></objectgroup>)");
    project.bake();
    Streamer streamer{BakedMap(project.output)};
    streamer.load(everywhere);
    const DrawList list = drawList(streamer.world(), everywhere, 0);
    std::vector<double> feet;
    feet.reserve(list.sprites.size());
    for (const Quad& quad : list.sprites)
        feet.push_back(quad.sortY);
    CHECK(feet == std::vector<double>{16, 30, 48});
    CHECK(list.down.empty());
}
