#include "loader/live_layers.hpp"

#include "support/dice.hpp"

#include <doctest/doctest.h>

using namespace cellbake;
using namespace cellbake::loader;

TEST_CASE("a packed chunk holds any count of kinds, before and after a change") {
    Dice dice(1);
    for (const int kinds : {1, 2, 3, 4, 5, 16, 17, 256, 257, 3000}) {
        LiveChunk plain;
        for (TileNumber& number : plain.numbers)
            number = TileNumber(65535 - 7 * dice.whole(0, kinds - 1));
        PackedChunk packed(plain);
        const auto unpacked = [&] {
            LiveChunk chunk;
            for (int i = 0; i < std::ssize(chunk.numbers); ++i)
                chunk.numbers[i] = packed.at(i);
            return chunk;
        };
        CHECK(unpacked() == plain);
        packed.set(4321, plain.numbers[4321] = 9);
        CHECK(unpacked() == plain);
    }
}
