#include "loader/paths.hpp"
#include "support/walled_map.hpp"

#include <doctest/doctest.h>

#include <numbers>
#include <set>

using namespace cellbake;
using namespace cellbake::loader;

namespace {

Place anyPlaceIn(Dice& dice, const Rect& places) {
    return {dice.whole(places.left, places.right - 1), dice.whole(places.top, places.bottom - 1)};
}

void holdAgainstGeometry(const World& world, const DrawnWalls& drawn, Dice& dice) {
    const TileGrid& grid = world.map().grid();
    std::map<bool, int> blocked, steps;
    for (int i = 0; i < 120; ++i) {
        const Place place = anyPlaceIn(dice, grid.places.grown(1));
        const Vec2 centre = grid.centreOf(place);
        const std::vector<Figure> figures = drawn.near(Box{centre, centre}.grown(40));
        const auto isTrulyBlocked = [&](Place one) {
            return !one.isIn(grid.places) || liesInSolid(grid.centreOf(one), figures);
        };
        CAPTURE(place.column);
        CAPTURE(place.row);
        REQUIRE(isBlocked(world, place) == isTrulyBlocked(place));
        ++blocked[isBlocked(world, place)];
        const Vec2 point = centre + dice.direction() * dice.between(0, 30);
        REQUIRE(isInsideWall(world, point) == liesInSolid(point, figures));
        for (const Place other : grid.neighboursOf(place, Diagonals::yes)) {
            const bool isOpen = !isTrulyBlocked(place) && !isTrulyBlocked(other) &&
                                clearanceOf({centre, grid.centreOf(other)}, figures) > 0.002;
            REQUIRE(canStep(world, place, other) == isOpen);
            ++steps[isOpen];
        }
    }
    CHECK(blocked.size() + steps.size() == 4);
}

/// Infinite for a step that a path may not take.
double costOfStep(const World& world, Place from, Place to, const PathOptions& options) {
    const TileGrid& grid = world.map().grid();
    const auto isBeside = [&](Place a, Place b) {
        const std::vector<Place> sides = grid.neighboursOf(a);
        return std::find(sides.begin(), sides.end(), b) != sides.end();
    };
    const double factor = options.cost ? options.cost(from, to) : 1;
    if (!canStep(world, from, to))
        return Box::infinity;
    if (isBeside(from, to))
        return factor;
    for (const Place corner : grid.neighboursOf(from))
        if (isBeside(corner, to) && !(canStep(world, from, corner) && canStep(world, corner, to)))
            return Box::infinity;
    return options.diagonal == Diagonals::yes ? factor * std::numbers::sqrt2 : Box::infinity;
}

/// Dijkstra's search.
std::map<Place, double> plainCostsFrom(const World& world, Place start, const PathOptions& options) {
    std::map<Place, double> costs;
    std::set<std::pair<double, Place>> waiting;
    if (!isBlocked(world, start))
        waiting.emplace(0, start);
    while (!waiting.empty()) {
        const auto [cost, place] = waiting.extract(waiting.begin()).value();
        if (costs.emplace(place, cost).second)
            for (const Place next : world.map().grid().neighboursOf(place, options.diagonal))
                if (const double step =
                        costs.contains(next) ? Box::infinity : costOfStep(world, place, next, options);
                    step < Box::infinity)
                    waiting.emplace(cost + step, next);
    }
    return costs;
}

/// Gives how many of the goals could be reached.
int holdAgainstPlainSearch(const World& world, const PathOptions& options, Dice& dice) {
    const Rect places = world.map().grid().places;
    const Place start = anyPlaceIn(dice, places);
    const std::map<Place, double> costs = plainCostsFrom(world, start, options);
    int reached = 0;
    for (int i = 0; i < 20; ++i) {
        const Place goal = i == 0 ? start : anyPlaceIn(dice, places);
        const std::vector<Place> path = findPath(world, start, goal, options);
        REQUIRE(path.empty() != costs.contains(goal));
        if (path.empty())
            continue;
        REQUIRE((path.front() == start && path.back() == goal));
        double cost = 0;
        for (std::size_t k = 1; k < path.size(); ++k)
            cost += costOfStep(world, path[k - 1], path[k], options);
        REQUIRE(std::abs(cost - costs.at(goal)) < 1e-8);
        ++reached;
    }
    return reached;
}

BakedMap bakedFrom(const std::string& text, const BakeOptions::Names& separateLayers = {}) {
    MemoryProject project;
    project.job.options.objectCell = {352, 288};
    project.job.options.separateLayers = separateLayers;
    project.sources->files["/map.tmx"] = text;
    return bakedMapOf(project);
}

} // namespace

TEST_CASE("the walk grid and isInsideWall follow the drawn shapes and the switches, with no cell awake") {
    for (unsigned seed = 0; seed < 11; ++seed) {
        CAPTURE(seed);
        MemoryProject project;
        setRandomWalls(project, seed);
        Streamer streamer(bakedMapOf(project));
        const Scene scene = project.scene();
        Dice dice(seed);
        for (const bool isOn : {true, false}) {
            streamer.switchLayer("gate", isOn);
            holdAgainstGeometry(streamer.world(), DrawnWalls(scene, isOn), dice);
        }
    }
}

TEST_CASE("a path is as cheap as a plain search finds, and cuts no corner") {
    const auto terrain = [](Place from, Place to) {
        const int kind = (to.column * 7 + to.row * 13 + from.column) % 11;
        return kind == 0 ? Box::infinity : 0.5 + 0.3 * kind;
    };
    int reached = 0;
    for (unsigned seed = 11; seed < 22; ++seed) {
        CAPTURE(seed);
        MemoryProject project;
        setRandomWalls(project, seed);
        Streamer streamer(bakedMapOf(project));
        Dice dice(seed);
        for (const PathOptions& options :
             {PathOptions{}, {Diagonals::yes}, {seed % 2 ? Diagonals::yes : Diagonals::no, terrain, 0.5}}) {
            streamer.switchLayer("gate", !streamer.world().isLayerOn("gate"));
            reached += holdAgainstPlainSearch(streamer.world(), options, dice);
        }
    }
    CHECK(reached > 150);
    CHECK(reached < 600);
}

TEST_CASE("an unreachable goal takes no search, before and after a switch") {
    Streamer streamer(
        bakedFrom(mapText({100, 100}, R"(<objectgroup><object x="800">)"
                                      R"(<polyline points="0,0 0,1500"/></object></objectgroup>)"
                                      R"(<objectgroup name="gate"><object x="800" y="1500">)"
                                      R"(<polyline points="0,0 0,100"/></object></objectgroup>)"),
                  {"gate"}));
    int stepsTried = 0;
    const PathOptions counting{Diagonals::no, [&](Place, Place) { return ++stepsTried, 1.0; }};
    for (const bool isShut : {true, true, false, true}) {
        if (isShut != streamer.world().isLayerOn("gate"))
            streamer.switchLayer("gate", isShut);
        stepsTried = 0;
        CHECK(findPath(streamer.world(), {0, 0}, {99, 0}, counting).size() == (isShut ? 0 : 100 + 2 * 94));
        CHECK((stepsTried == 0) == isShut);
        CHECK(findPath(streamer.world(), {0, 0}, {49, 99}).size() == 149);
    }
    CHECK_THROWS_WITH(
        findPath(streamer.world(), {0, 0}, {1, 0}, {Diagonals::no, [](Place, Place) { return 0.5; }}),
        doctest::Contains("leastCost"));
}

TEST_CASE("a point deep in a vast solid is inside it, unless it is in a hole") {
    std::string pebbles; // They make the tree deep.
    for (int i = 0; i < 400; ++i)
        pebbles += fmt::format(R"(<object x="{}" y="{}" width="5" height="5"/>)", i % 20 * 90, i / 20 * 90);
    const Streamer streamer(bakedFrom(
        mapText({500, 500}, "<objectgroup>" + pebbles +
                                R"(<object><polygon points="-50,-50 7000,-50 7000,7000 -50,7000 -50,-50 )"
                                R"(500,500 500,900 900,900 900,500 500,500"/></object></objectgroup>)")));
    Dice dice(1);
    for (int i = 0; i < 2000; ++i) {
        const Vec2 point = dice.within({{-200, -200}, i % 2 ? Vec2{1800, 1800} : Vec2{8000, 8000}});
        const bool isInHole = Box{{500, 500}, {900, 900}}.contains(point) &&
                              (std::fmod(point.x, 90) > 5 || std::fmod(point.y, 90) > 5);
        REQUIRE(isInsideWall(streamer.world(), point) ==
                (Box{{-50, -50}, {7000, 7000}}.contains(point) && !isInHole));
    }
}

TEST_CASE("a shore round an entity, and a fence of tiles, leave the ground in them open") {
    const auto isOpenWith = [](std::string_view entity) {
        const Streamer streamer(bakedFrom(mapText(
            {10, 10},
            fmt::format(R"(<objectgroup><object x="16" y="16" width="128" height="128"/>{}</objectgroup>)",
                        entity))));
        CHECK_FALSE(canStep(streamer.world(), {0, 5}, {1, 5}));
        return !isBlocked(streamer.world(), {5, 5});
    };
    CHECK(isOpenWith(R"(<object name="spawn" x="80" y="80"/>)"));
    CHECK_FALSE(isOpenWith(""));
    CHECK_FALSE(isOpenWith(R"(<object name="standing on it" x="80" y="17"/>)"));
    CHECK_FALSE(isOpenWith(R"(<object name="round it" width="160" height="160"/>)"));

    // Four lines, turned to the four sides of the middle place.
    const Streamer yard(bakedFrom(
        mapText({3, 3}, MemoryProject::layer("", "0,1073741827,0,2684354563,0,536870915,0,3,0", 3, 3))));
    CHECK_FALSE(isBlocked(yard.world(), {1, 1}));
    for (const Place outside : yard.map().grid().neighboursOf({1, 1}))
        CHECK_FALSE(canStep(yard.world(), {1, 1}, outside));
}

TEST_CASE("a shore is land in a wide world, as in its map alone") {
    MemoryProject project;
    project.job.input = "/all.world";
    project.sources->files["/map.tmx"] =
        mapText({10, 10}, R"(<objectgroup><object x="16" y="16" width="128" height="128"/>)"
                          R"(<object name="spawn" x="80" y="80"/></objectgroup>)");
    project.sources->files["/all.world"] =
        R"({"maps":[{"fileName":"map.tmx","x":0,"y":0},{"fileName":"map.tmx","x":1600,"y":0}]})";
    const Streamer streamer(bakedMapOf(project));
    CHECK_FALSE(isBlocked(streamer.world(), {105, 5}));
    CHECK_FALSE(canStep(streamer.world(), {100, 5}, {101, 5}));
}

TEST_CASE("a path crosses from map to map of a world, but not the gap between them") {
    MemoryProject project;
    project.job.input = "/all.world";
    project.sources->files["/map.tmx"] = mapText({4, 4}, "");
    project.sources->files["/all.world"] =
        R"({"maps":[{"fileName":"map.tmx","x":-64,"y":0},{"fileName":"map.tmx","x":-64,"y":64},)"
        R"({"fileName":"map.tmx","x":0,"y":64},{"fileName":"map.tmx","x":640,"y":0}]})";
    const Streamer streamer(bakedMapOf(project));
    CHECK(isBlocked(streamer.world(), {0, 3}));
    CHECK(findPath(streamer.world(), {-1, 3}, {0, 4}, {Diagonals::yes}) ==
          std::vector<Place>{{-1, 3}, {-1, 4}, {0, 4}});
    CHECK_FALSE(isBlocked(streamer.world(), {40, 0}));
    CHECK(findPath(streamer.world(), {-1, 3}, {40, 0}).empty());
}

TEST_CASE("on an infinite map a path crosses a narrow void, and does not search a vast one") {
    std::string chunks;
    for (const Point at : {Point{-16, -16}, Point{400, 0}, Point{5'000'000, 5'000'000}})
        chunks += fmt::format(R"(<chunk x="{}" y="{}" width="2" height="1">1,0</chunk>)", at.x, at.y);
    const Streamer streamer(
        bakedFrom(mapText({1, 1}, R"(<layer><data encoding="csv">)" + chunks + "</data></layer>",
                          R"(orientation="orthogonal" tileheight="16" infinite="1")")));
    CHECK(isBlocked(streamer.world(), {-16, -16}));
    CHECK(findPath(streamer.world(), {-15, -16}, {401, 0}).size() == 416 + 16 + 1);
    CHECK(findPath(streamer.world(), {5'000'001, 5'000'000}, {4'999'999, 5'000'000}).size() == 5);
    CHECK(findPath(streamer.world(), {401, 0}, {5'000'001, 5'000'000}).empty());
}

TEST_CASE("a damaged file of walls is refused or read, and never read past its end") {
    MemoryProject project;
    project.sources->files["/map.tmx"] = [] {
        Dice dice(3);
        return mapText({12, 12}, randomTileLayer(dice, "rocks", {12, 12}, 2));
    }();
    const BakedMap map = bakedMapOf(project);
    const std::string bytes = map.read(allWallsName);
    REQUIRE(bytes.front() != WallFile::leaf);
    int refused = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        std::string changed = bytes;
        changed[i] = char(~changed[i]);
        for (const std::string& damaged : {bytes.substr(0, i), changed})
            try {
                WallFile(damaged, "all.walls", map.layout())
                    .forEachEdgeNear({{0, 0}, {9, 9}}, [](const RingEdge&) {});
            } catch (const Error& error) {
                refused += error.file == "all.walls" ? 1 : 0;
            }
    }
    CHECK(refused > std::ssize(bytes));
}
