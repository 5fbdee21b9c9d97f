// Reduced views, against `render --scale` and against a view at full size that is shrunk afterwards.
#include "loader/viewport.hpp"
#include "render/paint.hpp"
#include "render/render.hpp"
#include "render/resampler.hpp"

#include "memory_folder.hpp"
#include "support/dice.hpp"
#include "support/memory_project.hpp"

#include <doctest/doctest.h>
#include <fmt/ranges.h>

using namespace cellbake;
using namespace cellbake::loader;

namespace {

BakedMap islandBakedAs(const char* name) {
    return BakedMap(Path(BAKED_FOLDERS) / name);
}

/// The sides of `view` are multiples of the list's reduction.
Image paintedList(const DrawList& list, const Rect& view) {
    Image image({view.width() / list.reduction, view.height() / list.reduction}, transparent);
    for (const auto* quads : {&list.down, &list.sprites, &list.high})
        paint(image, view.corner(), *quads, list.reduction);
    return image;
}

Image seenThrough(Viewport& viewport, const Rect& view, int reduction, Wait wait = Wait::yes) {
    const DrawList list = viewport.draw(Box::of(view), 0.999 / reduction, 0, wait);
    REQUIRE(list.reduction == reduction);
    return paintedList(list, view);
}

Image shrunkFromFullSize(Streamer& streamer, const Rect& view, int reduction) {
    streamer.load(Box::of(view));
    Resampler resampler(view, 1.0 / reduction);
    resampler.add(paintedList(drawList(streamer.world(), Box::of(view), 0), view), view.corner());
    return resampler.finish();
}

/// In any channel of any pixel, as it shows over black.
int greatestDifference(const Image& a, const Image& b) {
    REQUIRE(a.size == b.size);
    int greatest = 0;
    for (std::size_t i = 0; i < a.values.size(); ++i) {
        const Pixel first = overOpaque(a.values[i], transparent),
                    second = overOpaque(b.values[i], transparent);
        for (int c = 0; c < 4; ++c)
            greatest = std::max(greatest, std::abs(int(channelOf(first, c)) - int(channelOf(second, c))));
    }
    return greatest;
}

/// Each sheet is rounded to bytes, and so is each halving.
constexpr int rounding = 3;

/// Four tiles of plain colours, the last one translucent, and a picture of 48x32 with two colours.
void addColouredImages(const MemoryProject& project) {
    Image tiles({64, 16}), picture({48, 32});
    for (int y = 0; y < 32; ++y)
        for (int x = 0; x < 64; ++x) {
            tiles.at(x, y / 2) = std::array{rgba(200, 60, 20), rgba(30, 180, 90), rgba(90, 70, 240),
                                            rgba(250, 240, 10, 128)}[x / 16];
            picture.at(x % 48, y) = x % 48 < 16 && y < 16 ? rgba(10, 90, 160) : rgba(220, 220, 200);
        }
    project.sources->files["/tiles.png"] = encodePng(tiles, Compression::fast);
    project.sources->files["/picture.png"] = encodePng(picture, Compression::fast);
}

std::string randomLayer(Dice& dice, std::string_view attributes) {
    std::vector<int> gids(64);
    for (int& gid : gids)
        gid = std::max(0, dice.whole(-2, 4));
    return MemoryProject::layer(attributes, fmt::format("{}", fmt::join(gids, ",")), 8, 8);
}

} // namespace

TEST_CASE("the reduction is the nearest power of two, below a scale of one half") {
    for (const auto& [scale, reduction] : std::initializer_list<std::pair<double, int>>{
             {16, 1}, {0.5, 1}, {0.49, 2}, {0.36, 2}, {0.35, 4}, {600.0 / 9504, 16}, {0, 1 << 19}})
        CHECK(reductionFor(scale) == reduction);
}

TEST_CASE("a reduced view looks like render --scale, and wakes nothing") {
    Workers workers(1);
    const Rect view{-256, -128, 2304, 1664};
    for (const char* name : {"island", "island-fine", "island-fine.cellpack"}) {
        const Streamer streamer(islandBakedAs(name));
        for (const int reduction : {2, 16, 128}) {
            CAPTURE(std::string(name));
            CAPTURE(reduction);
            Viewport viewport(streamer);
            const Image rendered = render(streamer.map(), {.rect = view, .scale = 1.0 / reduction}, workers);
            const Image seen = seenThrough(viewport, view, reduction);
            // The sides are averaged apart, so what is under the edge of a treetop shows a little. The
            // sample's art has pixels of 2x2, and so no such edge at first.
            CHECK(greatestDifference(seen, rendered) <= (reduction == 2 ? 0 : 32));
        }
        CHECK(streamer.world().loaded().empty());
    }
}

TEST_CASE("a reduced view has the parallax, blend modes, repeats and sprites of a full one") {
    Dice dice(7);
    MemoryProject project;
    addColouredImages(project);
    project.job.options.sortLayers = {"sorted"};
    project.job.options.liveLayers = {"live"};
    project.setMap(
        "",
        R"(<imagelayer repeatx="1" repeaty="1" offsetx="16" parallaxx="0.5"><image source="picture.png"/></imagelayer>)"
        R"(<imagelayer repeatx="1" offsety="-48"><image source="picture.png"/></imagelayer>)" +
            randomLayer(dice, R"(name="far" parallaxy="0.5")") + randomLayer(dice, R"(name="live")") +
            R"(<objectgroup parallaxx="1.5"><object id="1" gid="3" x="32" y="64" width="32" height="32"/></objectgroup>)" +
            randomLayer(dice, R"(name="near")") + randomLayer(dice, R"(name="shade" mode="multiply")") +
            randomLayer(dice, R"(name="sorted")") +
            R"(<objectgroup><object id="2" gid="2" x="-32" y="160" width="48" height="48"/>)"
            R"(<object id="3" gid="1" x="16" y="32" width="16" height="16" visible="0"/></objectgroup>)" +
            randomLayer(dice, R"(name="xx glow" mode="add" opacity="0.5")") +
            randomLayer(dice, R"(name="xx roof")"));
    project.bake();
    Streamer streamer{BakedMap(project.output)};
    Viewport viewport(streamer);
    // All shifts are whole tiles here, so no reduced pixel has two colours.
    for (const Point centre : {Point{0, 0}, Point{96, 64}, Point{-64, 160}})
        for (const int reduction : {4, 8, 2}) {
            const Rect view = Rect::at(centre, {}).grown(256);
            CHECK(greatestDifference(seenThrough(viewport, view, reduction),
                                     shrunkFromFullSize(streamer, view, reduction)) <= rounding);
        }
}

TEST_CASE("a reduced view follows switches and live tiles, with no update") {
    Dice dice(3);
    MemoryProject project;
    addColouredImages(project);
    project.job.options.liveLayers = {"live"};
    project.job.options.separateLayers = {"roof", "things"};
    project.setMap(
        "",
        randomLayer(dice, R"(name="ground")") + randomLayer(dice, R"(name="live")") +
            randomLayer(dice, R"(name="roof" visible="0")") +
            R"(<objectgroup name="things"><object id="1" gid="2" x="5" y="70" width="41" height="37"/></objectgroup>)");
    project.bake();
    Streamer streamer{BakedMap(project.output)};
    Viewport viewport(streamer);
    const Rect view{-64, -64, 192, 192};
    for (int step = 0; step < 60; ++step) {
        const int reduction = 2 << step / 3 % 6;
        seenThrough(viewport, view, reduction, Wait::no);
        if (step % 4 == 0)
            streamer.switchLayer(dice.whole(0, 1) == 0 ? "roof" : "things", dice.whole(0, 1) == 0);
        // Once there are more changes than a layer keeps a list of.
        for (int left = step == 31 ? 12'000 : 3; left > 0; --left) {
            const int id = dice.whole(-1, 3);
            const std::string& tileset = streamer.map().layout().tilesets.front().name;
            streamer.setTile("live", {dice.whole(0, 7), dice.whole(0, 7)},
                             id < 0 ? std::nullopt : std::optional(TileId{tileset, id}));
            if (left > 3)
                streamer.update(Vec2{5000, 5000});
        }
        const Image seen = seenThrough(viewport, view, reduction);
        CAPTURE(step);
        CHECK(greatestDifference(seen, shrunkFromFullSize(streamer, view, reduction)) <= rounding);
    }
}

TEST_CASE("zooming and jumping about never show a hole, and the images follow the screen") {
    Streamer streamer(islandBakedAs("island-fine.cellpack"));
    Viewport viewport(streamer);
    const Box land = Box::of(streamer.map().layout().mapBounds);
    Dice dice(5);
    std::set<std::weak_ptr<const Image>, std::owner_less<>> images;
    Vec2 focus = land.centre();
    for (int frame = 0; frame < 120; ++frame) {
        const double scale = std::exp2(frame < 60 ? -std::abs(frame - 30) / 6.0 : dice.between(-7, 1));
        focus = frame % 7 == 0 ? dice.within(land) : focus + Vec2{20, 10};
        const Box view = Box{focus, focus}.grown(100 / scale);
        if (reductionFor(scale) == 1)
            streamer.update(view);
        const DrawList list = viewport.draw(view, scale, 0);
        const int step = list.reduction;
        const Point corner{floorDiv(int(view.min.x), step), floorDiv(int(view.min.y), step)};
        const int side = int(view.size().x) / step * step;
        const Image image = paintedList(list, Rect::at({corner.x * step, corner.y * step}, {side, side}));
        // A stand-in blurs the edge of the map, by up to one of the coarsest pixels.
        const Box inner = land.grown(-256);
        int holes = 0;
        for (int y = 2; y < image.size.height; ++y)
            for (int x = 2; x < image.size.width; ++x)
                holes +=
                    inner.contains((corner + Point{x, y}).vec() * step) && alphaOf(image.at(x, y)) != 255;
        CHECK(holes == 0);
        for (const Quad& quad : list.down)
            if (step > 1)
                images.insert(quad.image);
        // At most 3x3 patches lie round the view at each of two reductions.
        CHECK(std::ranges::count_if(images, [](const auto& weak) { return !weak.expired(); }) <=
              4 * 4 + 3 * 3);
    }
    const Box view = Box{focus, focus}.grown(100);
    streamer.load(view);
    CHECK(viewport.draw(view, 1, 0).reduction == 1);
    CHECK(std::ranges::all_of(images, [](const auto& weak) { return weak.expired(); }));
}

TEST_CASE("a damaged cell fails one call of a viewport, and a view may be of any size") {
    Dice dice(1);
    MemoryProject project;
    addColouredImages(project);
    project.setMap("", randomLayer(dice, ""));
    project.bake();
    project.output->files.at("1-1_down.png") += "x";
    const Streamer streamer{BakedMap(project.output)};
    Viewport viewport(streamer);
    const Box view{{0, 0}, {128, 128}};
    CHECK_THROWS_WITH_AS(viewport.draw(view, 0.25, 0, Wait::yes), doctest::Contains("1-1_down.png"), Error);
    CHECK(viewport.draw(view, 0.25, 0, Wait::yes).down.size() == 1);
    CHECK(viewport.draw(Box(), 0.25, 0).down.empty());
    CHECK(viewport.draw({{2e8, -1e12}, {1e12, 1e12}}, 1, 0, Wait::yes).down.empty());
}

TEST_CASE("a tile object that lies far off costs no more than a near one") {
    MemoryProject project;
    project.job.options.separateLayers = {"far"};
    project.setMap(
        "", R"(<objectgroup name="far" visible="0">)"
            R"(<object id="1" gid="1" x="4194304" y="4194560" width="256" height="256"/></objectgroup>)");
    project.bake();
    Streamer streamer{BakedMap(project.output)};
    Viewport viewport(streamer);
    const Rect view{0, 0, 1 << 23, 1 << 23};
    const Rect near = Rect::at({1 << 22, 1 << 22}, {}).grown(1024);
    CHECK(alphaOf(seenThrough(viewport, near, 16).at(64, 64)) == 0);
    streamer.switchLayer("far", true);
    const Image seen = seenThrough(viewport, near, 16);
    CHECK(std::ranges::count(seen.values, white) == 16 * 16);
    CHECK(seen.at(64, 64) == white);
    // It fills a sixteenth of one pixel, and there are some 10^10 cells between it and the map.
    const DrawList list = viewport.draw(Box::of(view), 1.0 / 1024, 0, Wait::yes);
    REQUIRE(list.reduction == 1024);
    CHECK(alphaOf(paintedList(list, near).at(1, 1)) == 16);
}

TEST_CASE("a vast view of a repeating image is reduced, even with all its cells awake") {
    MemoryProject project;
    addColouredImages(project);
    project.setMap("", R"(<imagelayer repeatx="1"><image source="picture.png"/></imagelayer>)");
    project.bake();
    Streamer streamer{BakedMap(project.output)};
    const Box view{{0, 0}, {1 << 16, 32}};
    streamer.load(view);
    REQUIRE(streamer.hasAllAwake(view));
    CHECK(Viewport(streamer).draw(view, 1, 0, Wait::yes).reduction == 8);
}

TEST_CASE("a second camera shows live tiles whose walls are awake and whose pictures are not") {
    MemoryProject project;
    project.job.options.objectCell = {1024, 1024};
    project.job.options.liveLayers = {"live"};
    project.setMap("", MemoryProject::layer(R"(name="live")", "1,2,3,4", 4));
    project.bake();
    Streamer streamer{BakedMap(project.output)};
    streamer.load(Vec2{900, 900});
    const Box view{{0, 0}, {64, 16}};
    REQUIRE(streamer.hasObjectsUnder(view));
    CHECK_FALSE(Viewport(streamer).draw(view, 1, 0).down.empty());
}

TEST_CASE("a sprite of a tier that the map lacks is refused, even if its parts are written as covers") {
    MemoryFolder folder;
    folder.add("sprites-1x1-0.png", Image({1, 1}, red));
    folder.add("0-0.objXml",
               R"(<p><sp y="0" z="0" t="9999999" lyr=""><an src="sprites-1x1-0.png" w="1" h="1" y="0" z="0">)"
               R"(<fr dr="1" cl="0" rw="0"/><ps x="0" y="0"/></an></sp></p>)");
    Streamer streamer(folder.open());
    const Box view{{0, 0}, {8, 8}};
    CHECK_THROWS_WITH_AS(Viewport(streamer).draw(view, 0.25, 0, Wait::yes), doctest::Contains("a tier"),
                         Error);
    CHECK_THROWS_WITH_AS(streamer.load(view), doctest::Contains("a tier"), Error);
}
