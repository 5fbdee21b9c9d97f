#include "loader/streamer.hpp"
#include "render/paint.hpp"
#include "render/render.hpp"

#include "memory_folder.hpp"
#include "support/dice.hpp"
#include "support/scratch.hpp"

#include <doctest/doctest.h>

using namespace cellbake;
using namespace cellbake::loader;

namespace {

DrawList listOf(MemoryFolder& folder, const Box& view, std::int64_t time = 0) {
    Streamer streamer(folder.open());
    streamer.load(view);
    return drawList(streamer.world(), view, time);
}

Image rendered(const MemoryFolder& folder, const RenderRequest& request = {}) {
    const Scratch scratch;
    folder.saveTo(scratch.path());
    Workers workers(3);
    return cellbake::render(loader::BakedMap(scratch.path()), request, workers);
}

void addSky(MemoryFolder& folder, const Image& image, Point offset, bool alongY) {
    Plane sky = planeNamed("plane1");
    sky.repeating = RepeatingImage{"repeat-plane1.png", offset, image.size, true, alongY};
    folder.manifest.layout.planes.insert(folder.manifest.layout.planes.begin(), sky);
    folder.add("repeat-plane1.png", image);
}

/// 4x4 px, from this column of the sprite atlas.
Entity spriteAt(int id, Point place, double sortY, int order, int column) {
    Entity entity = entityAt(id, Box::of(Rect::at(place, {4, 4})));
    entity.sprite = {sortY, order, {{"sprites-4x4-0.png", {4, 4}, true, {{100, column, 0}}, {place}}}};
    return entity;
}

Image stripes(Size each, const std::vector<Pixel>& colours) {
    Image image({each.width * int(colours.size()), each.height}, transparent);
    for (std::size_t i = 0; i < colours.size(); ++i)
        drawImage(image, {each.width * int(i), 0}, Image(each, colours[i]), Rect::at({}, each));
    return image;
}

} // namespace

TEST_CASE("the draw list has each plane's picture, then its animations, without the bleed") {
    MemoryFolder folder;
    folder.manifest.layout.bleed = 2;
    for (const char* name : {"-1-0_down.png", "-1-0_high.png", "0-0_high.png"})
        folder.add(name, Image({20, 20}, red));
    folder.add("atlas-4x4-0.png", Image({16, 8}, green));
    folder.add("-1-0_down.anim",
               writeAnimations({{"atlas-4x4-0.png", {4, 4}, true, {{100, 0, 0}, {50, 1, 0}}, {{-8, 4}}}}));
    const Box view{{-16, 0}, {0, 16}};
    const DrawList list = listOf(folder, view);
    REQUIRE(list.down.size() == 2);
    CHECK(list.down[0].from == Rect{2, 2, 18, 18});
    CHECK(list.down[0].to == Vec2{-16, 0});
    CHECK(list.down[1].to == Vec2{-8, 4});
    CHECK(list.high.size() == 1);
    for (const auto& [time, left] : {std::pair{0, 2}, {99, 2}, {100, 10}, {149, 10}, {150, 2}, {-1, 10}})
        CHECK(listOf(folder, view, time).down[1].from == Rect::at({left, 2}, {4, 4}));
}

TEST_CASE("parallax moves a plane with the view, and leaves no seam") {
    MemoryFolder folder;
    folder.manifest.layout.planes[0].parallax = {0.3, 0.75};
    folder.manifest.layout.planes[0].parallaxOrigin = {10, 0};
    CellRange{{-3, -3}, {3, 3}}.forEach([&](Cell cell) {
        folder.add(pictureName(cell, "down"), Image({16, 16}, red));
    });
    CHECK(listOf(folder, Box{{10, 8}, {10, 8}}.grown(1)).down.at(0).to == Vec2{-16 + 14, 0 + 2});

    Streamer streamer(folder.open());
    for (int x = -40; x < 20; ++x) {
        const Rect view = Rect::at({x, x / 2}, {30, 31});
        streamer.load(Box::of(view));
        Image canvas(view.size(), transparent);
        paint(canvas, view.corner(), drawList(streamer.world(), Box::of(view), 0).down);
        CHECK(canvas == Image(view.size(), red));
    }
}

TEST_CASE("sprites are drawn once, between the sides, by sortY and then by order") {
    MemoryFolder folder;
    folder.add("sprites-4x4-0.png", stripes({4, 4}, {red, green, rgba(0, 0, 255, 128)}));
    Entity hidden = spriteAt(4, {4, 0}, 99, 0, 0);
    hidden.hidden = true;
    const Entity spanning = spriteAt(5, {14, 0}, 4, 9, 2);
    folder.addObjects({0, 0}, {{spriteAt(1, {0, 0}, 5, 0, 1), spriteAt(2, {0, 0}, 4, 1, 0),
                                spriteAt(3, {4, 0}, 4, 3, 1), hidden, spanning, spriteAt(6, {4, 0}, 4, 2, 0)},
                               {}});
    folder.addObjects({1, 0}, {{spanning}, {}});
    Image roof({16, 16}, transparent);
    roof.at(0, 0) = white;
    folder.add("0-0_high.png", roof);
    folder.add("0-0_down.png", Image({16, 16}, blue));

    CHECK(listOf(folder, {{0, 0}, {32, 16}}).sprites.size() == 5);
    const Image image = rendered(folder, {.rect = Rect{0, 0, 32, 16}});
    CHECK(image.at(0, 0) == white);
    CHECK(image.at(1, 0) == green);
    CHECK(image.at(5, 0) == green);
    CHECK(image.at(17, 0) == rgba(0, 0, 255, 128));
}

TEST_CASE("render repeats and blends, and leaves out parallax and the background colour") {
    MemoryFolder folder;
    folder.manifest.layout.background = "#123456";
    folder.manifest.layout.planes[0].blend = BlendMode::add;
    folder.manifest.layout.planes[0].parallax = {0.5, 0.5};
    folder.add("2-0_down.png", Image({16, 16}, blue));
    addSky(folder, stripes({1, 2}, {red, green, green}), {1, 3}, false);
    const Image image = rendered(folder, {.rect = Rect{-50, 0, 50, 8}});
    for (int y = 0; y < 8; ++y)
        for (int x = -50; x < 50; ++x) {
            const Pixel sky = y < 3 || y > 4 ? transparent : (x + 50) % 3 == 0 ? red : green;
            REQUIRE(image.at(x + 50, y) == (x >= 32 && x < 48 ? sky | blue : sky));
        }
}

TEST_CASE("render shrinks by an alpha-weighted average, and enlarges by the nearest pixel") {
    MemoryFolder folder;
    Dice dice(2);
    for (const Cell cell : {Cell{-1, -1}, {0, -1}, {0, 0}, {1, 1}}) {
        Image noise({16, 16});
        std::generate(noise.values.begin(), noise.values.end(),
                      [&] { return dice.bits() | rgba(0, 0, 0, 1); });
        folder.add(pictureName(cell, "down"), noise);
    }
    const Rect rect{-13, -14, 30, 27};
    const Image full = rendered(folder, {.rect = rect});

    const Image large = rendered(folder, {.rect = rect, .scale = 2.5});
    REQUIRE(large.size == Size{108, 103});
    for (int y = 0; y < 102; ++y)
        for (int x = 0; x < 107; ++x)
            REQUIRE(large.at(x, y) == full.at((2 * x + 1) / 5, (2 * y + 1) / 5));

    const Image small = rendered(folder, {.rect = rect, .scale = 0.125});
    REQUIRE(small.size == Size{6, 6});
    for (int index = 0; index < 36; ++index) {
        const Rect block = Rect::at({index % 6 * 8, index / 6 * 8}, {8, 8}).clipped(full.rect());
        double alpha = 0, redness = 0;
        for (int y = block.top; y < block.bottom; ++y)
            for (int x = block.left; x < block.right; ++x) {
                alpha += alphaOf(full.at(x, y));
                redness += alphaOf(full.at(x, y)) * channelOf(full.at(x, y), 0);
            }
        CHECK(alphaOf(small.values[index]) == std::lround(alpha / block.size().area()));
        if (alphaOf(small.values[index]) > 0)
            CHECK(channelOf(small.values[index], 0) == std::lround(redness / alpha));
    }
}

TEST_CASE("a vast map is refused at full size, and drawn small at the cost of its content") {
    MemoryFolder folder;
    folder.manifest.layout.bounds = Rect{}.grown(1 << 29);
    folder.add("0-0_down.png", Image({16, 16}, red));
    CHECK_THROWS_WITH_AS(rendered(folder), doctest::Contains("--rect, or a smaller --scale"), Error);
    CHECK(rendered(folder, {.scale = 1.0 / (1 << 27)}) == Image({8, 8}, transparent));
    addSky(folder, Image({5, 5}, blue), {}, true);
    CHECK(rendered(folder, {.scale = 1.0 / (1 << 27)}) == Image({8, 8}, blue));
    CHECK_THROWS_AS(rendered(folder, {.scale = 0}), Error);
    CHECK_THROWS_AS(rendered(folder, {.rect = Rect{}}), Error);
}

TEST_CASE("skipDamaged leaves out the damaged files and no others") {
    MemoryFolder folder;
    folder.add("0-0_down.png", Image({16, 16}, red));
    folder.add("0-0_down.anim", "<p");
    folder.add("0-0_high.png", Image({16, 16}, green));
    folder.files["0-0_high.png"] += "more";
    folder.addObjects({0, 0}, {{spriteAt(1, {0, 0}, 0, 0, 0)}, {}});
    CHECK_THROWS_AS(rendered(folder), Error);
    CHECK(rendered(folder, {.rect = Rect{0, 0, 16, 16}, .skipDamaged = true}) == Image({16, 16}, red));
}
