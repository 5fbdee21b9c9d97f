#include "core/space.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"
#include "core/workers.hpp"
#include "format/names.hpp"

#include <doctest/doctest.h>

#include <numbers>
#include <stdexcept>

using namespace cellbake;

TEST_CASE("numbers have at most three decimals and no negative zero") {
    CHECK(numberText(164.28571) == "164.286");
    CHECK(numberText(-0.05) == "-0.05");
    CHECK(numberText(-0.0004) == "0");
    CHECK(numberText(1e9) == "1000000000");
    for (const char* bad : {"", "nan", "inf", "1,5", "1e999", "3px"})
        CHECK(!parseReal(bad));
}

TEST_CASE("globs ignore case in any script") {
    CHECK(matchesGlob("xx*", "XXHigh"));
    CHECK(matchesGlob("крыш?", "КРЫША"));
    CHECK(matchesGlob("*a*b", "aXbab"));
    CHECK(matchesGlob("caf\u00e9", "CAFE\u0301"));
    CHECK(!matchesGlob("over", "over1"));
    CHECK(!matchesGlob("a?", "a"));
}

TEST_CASE("only names that cellbake writes are its own") {
    CHECK(parseFileName("-1--2_down.png")->cell == Cell{-1, -2});
    CHECK(parseFileName("0-3_high2.anim")->plane == "high2");
    for (const char* foreign :
         {"0-0.png", "0-0_notes.png", "00-0_down.png", "-0-0.objXml", "0-0_down.png.bak", "atlas.png",
          "../0-0_down.png", "99999999999-0.objXml", "plane1.png"})
        CHECK_MESSAGE(!parseFileName(foreign), foreign);
}

TEST_CASE("nested loops do all their work on no more threads than they were given") {
    Workers workers(3);
    std::atomic<int> done = 0, busy = 0, tooMany = 0;
    workers.forEach(20, [&](std::size_t) {
        workers.forEach(200, [&](std::size_t) {
            tooMany += ++busy > 3 ? 1 : 0;
            ++done;
            --busy;
        });
    });
    CHECK(done == 4000);
    CHECK(tooMany == 0);
}

TEST_CASE("a loop reports its first failure, whichever thread met it") {
    Workers workers(4);
    const auto failFromTen = [](std::size_t i) {
        if (i >= 10)
            throw std::runtime_error(std::to_string(i));
    };
    for (int round = 0; round < 50; ++round)
        CHECK_THROWS_WITH(workers.forEach(1000, failFromTen), "10");
}

TEST_CASE("unitVector agrees with the C library, and is exact at right angles") {
    for (int tenths = -8000; tenths <= 8000; ++tenths) {
        const double degrees = tenths / 10.0, radians = degrees * std::numbers::pi / 180;
        REQUIRE(length(unitVector(degrees) - Vec2{std::cos(radians), std::sin(radians)}) < 1e-14);
    }
    CHECK(unitVector(90) == Vec2{0, 1});
    CHECK(unitVector(-180) == Vec2{-1, 0});
    CHECK(unitVector(630) == Vec2{0, -1});
}
