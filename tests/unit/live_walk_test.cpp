#include "loader/paths.hpp"
#include "loader/slide.hpp"
#include "support/walled_map.hpp"

#include <doctest/doctest.h>

#include <fmt/ranges.h>

using namespace cellbake;
using namespace cellbake::loader;

namespace {

/// The layer "mine" is live if `isLive`, and separate.
BakedMap mineOf(const std::string& text, bool isLive) {
    MemoryProject project;
    project.job.options.objectCell = {100, 70};
    project.job.options.minEdge = 0;
    project.job.options.separateLayers = {"mine"};
    if (isLive)
        project.job.options.liveLayers = {"mine"};
    project.sources->files["/map.tmx"] = text;
    return bakedMapOf(project);
}

std::optional<TileId> wallTileOf(std::uint32_t gid) {
    return gid == 0 ? std::nullopt
                    : std::optional(TileId{"walls", int(gid & 0xFF) - 1, int(gid >> TileId::flipShift)});
}

void holdAgainstFreshBake(const World& live, const World& fresh, Dice& dice) {
    const TileGrid& grid = live.map().grid();
    forEachPlace(grid.places, [&](Place place) {
        CAPTURE(place.column);
        CAPTURE(place.row);
        bool isSame = isBlocked(live, place) == isBlocked(fresh, place);
        for (const Place other : grid.neighboursOf(place, Diagonals::yes))
            isSame = isSame && canStep(live, place, other) == canStep(fresh, place, other);
        REQUIRE(isSame);
    });
    for (int i = 0; i < 20; ++i) {
        const Box area = Box::of(live.map().layout().mapBounds);
        const Vec2 from = dice.within(area), to = dice.within(area);
        REQUIRE(isInsideWall(live, from) == isInsideWall(fresh, from));
        REQUIRE(findPath(live, grid.placeAt(from), grid.placeAt(to), {Diagonals::yes}) ==
                findPath(fresh, grid.placeAt(from), grid.placeAt(to), {Diagonals::yes}));
    }
}

} // namespace

TEST_CASE("after tiles are set, switched or restored, the walk grid is that of a fresh bake") {
    constexpr Size size{40, 36};
    for (unsigned seed = 0; seed < 11; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const auto anyGid = [&] {
            return dice.whole(0, 2) > 0 ? 0 : dice.whole(1, 4) + (dice.bits() & 0xC0000000);
        };
        std::vector<std::uint32_t> gids(size.area());
        std::generate(gids.begin(), gids.end(), [&] { return anyGid() & 0xFF; });
        const std::string shapes = randomObjectLayer(dice, "shapes", 500, 6);
        const auto baked = [&](bool isLive) {
            const std::string attributes = fmt::format(R"(name="mine" offsetx="{}")", seed % 2 * 53);
            return mineOf(
                mapText(size,
                        shapes + MemoryProject::layer(attributes, fmt::format("{}", fmt::join(gids, ",")),
                                                      size.width, size.height),
                        gridAttributes(seed)),
                isLive);
        };
        Streamer live(baked(true)), first(baked(false));
        const std::string unchanged = live.saveChanges();
        holdAgainstFreshBake(live.world(), first.world(), dice);

        // All on one side of the border between two chunks, so the other has to learn of them too.
        for (int i = 0; i < 30; ++i) {
            const Place place{dice.whole(26, 31), dice.whole(0, size.height - 1)};
            live.setTile("mine", place, wallTileOf(gids[place.row * size.width + place.column] = anyGid()));
        }
        holdAgainstFreshBake(live.world(), Streamer(baked(false)).world(), dice);

        live.restoreChanges(unchanged);
        if (seed % 3 == 0)
            for (Streamer* streamer : {&live, &first})
                streamer->switchLayer("mine", false);
        holdAgainstFreshBake(live.world(), first.world(), dice);
    }
}

TEST_CASE("one tile shuts a way and opens it again") {
    Streamer streamer(mineOf(mapText({100, 1}, MemoryProject::layer(R"(name="mine")", "1", 1)), true));
    for (const std::uint32_t gid : {0, 1, 0}) {
        streamer.setTile("mine", {0, 0}, wallTileOf(gid));
        CHECK(findPath(streamer.world(), {99, 0}, {0, 0}).size() == (gid == 0 ? 100 : 0));
    }
}

TEST_CASE("an infinite map grows where a game sets tiles") {
    Streamer streamer(mineOf(mapText({1, 1},
                                     R"(<layer name="mine"><data encoding="csv">)"
                                     R"(<chunk x="0" y="0" width="1" height="1">1</chunk></data></layer>)",
                                     R"(orientation="orthogonal" tileheight="16" infinite="1")"),
                             true));
    CHECK(findPath(streamer.world(), {1, 1}, {40, 1}).empty());
    streamer.setTile("mine", {47, 0}, wallTileOf(1));
    CHECK(findPath(streamer.world(), {1, 1}, {40, 1}).empty());
    streamer.setTile("mine", {16, 0}, wallTileOf(1));
    CHECK(findPath(streamer.world(), {1, 1}, {40, 1}).size() == 40);
}

TEST_CASE("a body slides from a baked floor onto a live one, and falls where a tile is taken") {
    Streamer streamer(mineOf(
        mapText({20, 2}, MemoryProject::layer("", "1,1,1,1,1", 5) +
                             MemoryProject::layer(R"(name="mine")", "0,0,0,0,0,1,1,1,1,1,1,1,1,1,1", 15)),
        true));
    const Box view{{0, 0}, {320, 32}};
    streamer.load(view);
    Box body{{0, -16}, {16, 0}};
    const auto move = [&](Vec2 by) {
        const Vec2 moved = slide(streamer.world(), body, by).moved;
        body = {body.min + moved, body.max + moved};
        return moved;
    };
    for (int frame = 0; frame < 104; ++frame)
        REQUIRE(move({2, 3}) == Vec2{2, 0});
    streamer.setTile("mine", {13, 0}, std::nullopt);
    streamer.update(view);
    CHECK(move({0, 30}) == Vec2{0, 30});
}
