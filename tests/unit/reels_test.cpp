#include "compare/reels.hpp"
#include "format/animations.hpp"
#include "image/blend.hpp"
#include "support/dice.hpp"

#include <doctest/doctest.h>

#include <array>
#include <deque>

using namespace cellbake;
using namespace cellbake::compare;

namespace {

constexpr std::array colours{transparent, rgba(255, 0, 0), rgba(0, 0, 255), rgba(0, 255, 0, 128)};

struct Layer {
    std::vector<Timeline::Frame> frames;
    bool loops = true;
};

using Layers = std::vector<Layer>;

/// Between two stacks of animations of one pixel.
std::optional<PixelMismatch> compared(const Layers& one, const Layers& other,
                                      BlendMode mode = BlendMode::normal) {
    std::deque<Image> images;
    std::deque<Reel> reels;
    const auto placed = [&](const Layers& layers) {
        Reels stack;
        for (const Layer& layer : layers) {
            std::vector<Reel::Frame> frames;
            frames.reserve(layer.frames.size());
            for (const auto [colour, milliseconds] : layer.frames)
                frames.push_back({&images.emplace_back(Size{1, 1}, colour), {}, milliseconds});
            stack.push_back({&reels.emplace_back(Size{1, 1}, frames, layer.loops), {}});
        }
        return stack;
    };
    return firstMismatch({0, 0, 1, 1}, placed(one), placed(other), mode);
}

Pixel colourAt(const Layers& layers, int time, BlendMode mode) {
    Pixel colour = transparent;
    for (const auto& [frames, loops] : layers)
        colour = blend(frames[frameIndexAt(frames, loops, time)].colour, colour, mode);
    return colour;
}

Layer randomLayer(Dice& dice) {
    Layer layer{std::vector<Timeline::Frame>(dice.whole(1, 4)), dice.whole(0, 3) != 0};
    for (Timeline::Frame& frame : layer.frames)
        frame = {colours.at(dice.whole(0, 3)), dice.whole(1, 2)};
    return layer;
}

/// Their periods are primes, so they are back in step only after more than 2^64 ms.
Layers blinkers() {
    Layers layers;
    for (const int period : {1009, 1013, 1019, 1021, 1031, 1033, 1039, 1049})
        layers.push_back({{{transparent, period - 1}, {colours[3], 1}}});
    return layers;
}

} // namespace

TEST_CASE("two stacks of animations first differ when playing them says so") {
    constexpr int longEnough = 8 + 840; // Layers last at most 8 ms, and 840 is a multiple of each period.
    Dice dice(6);
    int equal = 0;
    for (int round = 0; round < 4000; ++round) {
        CAPTURE(round);
        const BlendMode mode = round % 4 == 0 ? BlendMode::multiply : BlendMode::normal;
        Layers one(dice.whole(1, 4));
        std::generate(one.begin(), one.end(), [&] { return randomLayer(dice); });
        Layers other = one;
        other.at(dice.whole(0, int(one.size()) - 1)) = randomLayer(dice);
        int time = 0;
        while (time < longEnough && colourAt(one, time, mode) == colourAt(other, time, mode))
            ++time;
        const auto mismatch = compared(one, other, mode);
        REQUIRE((mismatch ? mismatch->time : longEnough) == time);
        equal += mismatch ? 0 : 1;
    }
    CHECK(equal > 500);
}

TEST_CASE("an animation that is written another way is equal, among any others") {
    Layers one = blinkers(), other = one;
    other[3].frames = {
        {transparent, 20}, {transparent, 1000}, {colours[3], 1}, {transparent, 1020}, {colours[3], 1}};
    CHECK(!compared(one, other));

    one.insert(one.begin(), {{{colours[1], 5}, {colours[2], 7}}});
    other.insert(other.begin(), {Layer{{{colours[1], 1}}}, Layer{{{transparent, 5}, {colours[2], 7}}}});
    CHECK(!compared(one, other));
}

TEST_CASE("a difference that shows only in a rare coincidence is not passed") {
    Layers one = blinkers();
    for (Layer& layer : one)
        layer.frames = {{colours[1], layer.frames[0].milliseconds}, {transparent, 1}};
    Layers other = one;
    other.insert(other.begin(), Layer{{{colours[2], 1}}});
    const auto mismatch = compared(one, other);
    CHECK((mismatch && !mismatch->time));
}
