#include "geometry/coverage.hpp"
#include "geometry/curves.hpp"
#include "geometry/solids.hpp"
#include "support/dice.hpp"

#include <doctest/doctest.h>

#include <set>

using namespace cellbake;

namespace {

/// How often the closed contours go clockwise round `point`.
int windingAt(const std::vector<Contour>& contours, Vec2 point) {
    int winding = 0;
    for (const Contour& contour : contours) {
        for (std::size_t i = 0; contour.closed && i < contour.edgeCount(); ++i) {
            const Vec2 from = contour.points[i].pixels() - point, to = contour.edgeEnd(i).pixels() - point;
            if ((from.y < 0) != (to.y < 0) && (cross(from, to) > 0) == (from.y < 0))
                winding += from.y < 0 ? 1 : -1;
        }
    }
    return winding;
}

/// Every edge has the solid on its right and none on its left, and no loop visits a point twice.
void requireOnlyTrueBorders(const std::vector<Contour>& contours) {
    for (const Contour& contour : contours) {
        REQUIRE(contour.closed);
        REQUIRE(std::set(contour.points.begin(), contour.points.end()).size() == contour.points.size());
        for (std::size_t i = 0; i < contour.edgeCount(); ++i) {
            const Vec2 from = contour.points[i].pixels(), span = contour.edgeEnd(i).pixels() - from;
            const Vec2 on = from + span * 0.4321, right = Vec2{-span.y, span.x} * (0.01 / length(span));
            REQUIRE(windingAt(contours, on + right) == 1);
            REQUIRE(windingAt(contours, on - right) == 0);
        }
    }
}

} // namespace

TEST_CASE("merged tiles cover what the tiles cover, with no inner edge") {
    const std::vector<std::vector<Vec2>> drawn{
        rectanglePoints({16, 16}),          rectanglePoints({16, 16}),
        rectanglePoints({16, 8}),           rectanglePoints({24, 20}),
        {{0, 16}, {16, 0}, {16, 16}},       {{0, 0}, {0, 16}, {16, 16}},
        {{8, 0}, {16, 8}, {8, 16}, {0, 8}}, {{0, 0}, {4, 0}, {4, 12}, {16, 12}, {16, 16}, {0, 16}}};
    std::vector<Contour> shapes;
    shapes.reserve(drawn.size());
    for (const auto& points : drawn)
        shapes.push_back(untangled(points, true).at(0));
    Dice dice(3);
    for (int round = 0; round < 400; ++round) {
        CAPTURE(round);
        std::vector<PlacedContour> placed;
        std::vector<Contour> apart;
        for (int layer = 0; layer <= round % 2; ++layer) {
            for (int tile = 0; tile < 49; ++tile) {
                if (dice.whole(0, 9) < 4)
                    continue;
                const Contour& shape = shapes.at(round % 3 == 0 ? 0 : dice.whole(0, int(shapes.size()) - 1));
                placed.push_back({&shape, Fixed::nearest(Point{tile % 7 - 3, tile / 7 - 3}.vec() * 16)});
                for (Fixed& point : apart.emplace_back(shape).points)
                    point = point + placed.back().shift;
            }
        }
        const std::vector<Contour> merged = mergedContours(placed);
        requireOnlyTrueBorders(merged);
        for (int sample = 0; sample < 100; ++sample) {
            const Vec2 point{dice.between(-50, 80), dice.between(-50, 80)};
            REQUIRE(windingAt(merged, point) == std::min(1, windingAt(apart, point)));
        }
    }
}

TEST_CASE("shapes that lie apart, repeat, hide each other or have holes merge as their edges do") {
    std::vector<Contour> shapes;
    for (const auto& points : {rectanglePoints({16, 16}),
                               rectanglePoints({40, 32}),
                               rectanglePoints({90, 2}),
                               rectanglePoints({3, 70}),
                               ellipsePoints({8, 8}, 1),
                               {{0, 8}, {8, 0}, {8, 8}}})
        shapes.push_back(untangled(points, true).at(0));
    Contour hole = shapes[0];
    hole.reverse();
    Dice dice(6);
    for (int round = 0; round < 300; ++round) {
        CAPTURE(round);
        std::vector<PlacedContour> placed;
        const int reach = dice.whole(2, 40);
        for (int count = dice.whole(1, 80); count > 0; --count) {
            const Fixed shift =
                Fixed::nearest(Point{dice.whole(-reach, reach), dice.whole(-reach, reach)}.vec() * 8);
            placed.push_back({&shapes.at(dice.whole(round % 3 == 0 ? 3 : 0, 5)), shift});
            if (placed.back().contour == &shapes[1] && round % 2 == 0)
                placed.push_back({&hole, shift + Fixed::nearest({8, 8})});
        }
        std::vector<Edge> edges;
        for (const auto& [contour, shift] : placed)
            appendEdges(edges, *contour, shift);
        const std::vector<Contour> merged = mergedContours(placed),
                                   atOnce = filledArea(edges, FillRule::positive, {});
        REQUIRE(merged.size() == atOnce.size());
        for (int sample = 0; sample < 200; ++sample) {
            const Vec2 point = dice.within(Box{{}, {40, 40}}.grown(8 * reach));
            REQUIRE(windingAt(merged, point) == windingAt(atOnce, point));
        }
    }
}

TEST_CASE("a shape that crosses itself encloses what Tiled fills") {
    Dice dice(4);
    for (int round = 0; round < 1000; ++round) {
        CAPTURE(round);
        Contour drawn{{}, true};
        std::vector<Vec2> points(dice.whole(3, 8));
        for (Vec2& point : points) {
            point = round % 2 == 0 ? Vec2{dice.between(-90, 90), dice.between(-90, 90)}
                                   : Point{dice.whole(-2, 2), dice.whole(-2, 2)}.vec() * 40;
            drawn.points.push_back(Fixed::nearest(point));
        }
        const std::vector<Contour> contours = untangled(points, true);
        int wrong = 0;
        for (int sample = 0; sample < 200; ++sample) {
            const Vec2 point{dice.between(-90, 90), dice.between(-90, 90)};
            wrong += windingAt(contours, point) != (windingAt({drawn}, point) & 1) ? 1 : 0;
        }
        REQUIRE(wrong <= 1); // A sample may fall within rounding of an edge.
    }
}

TEST_CASE("edges that all but coincide leave the right area, at any size") {
    Dice dice(5);
    for (int round = 0; round < 3000; ++round) {
        CAPTURE(round);
        const double step = std::array{0.002, 10.0, 10.0, 2e8}.at(round % 4);
        const auto coordinate = [&] { return dice.whole(-3, 3) * step + dice.whole(-2, 2) * 0.001; };
        Contour drawn{std::vector<Fixed>(dice.whole(3, 30)), true};
        for (Fixed& point : drawn.points)
            point = Fixed::nearest({coordinate(), coordinate()});
        std::vector<Edge> edges;
        appendEdges(edges, drawn);
        const FillRule rule = round % 8 < 4 ? FillRule::evenOdd : FillRule::positive;
        const std::vector<Contour> loops = filledArea(edges, rule, {});
        std::vector<Segment> segments;
        appendSegments(segments, drawn);
        const Coverage nearEdges(segments);
        for (int sample = 0; sample < 50; ++sample) {
            const Vec2 point = dice.within(Box{{}, {}}.grown(4 * step));
            const int winding = windingAt({drawn}, point);
            if (!nearEdges.uncovered({point, point}, 0.005).empty())
                REQUIRE(windingAt(loops, point) ==
                        (rule == FillRule::evenOdd ? winding & 1 : int(winding > 0)));
        }
    }
}

TEST_CASE("lines that meet are joined, and run the way most of them do") {
    const Contour right = untangled(std::vector<Vec2>{{0, 0}, {16, 0}}, false).at(0);
    const Contour back = untangled(std::vector<Vec2>{{16, 16}, {0, 0}}, false).at(0);
    const auto merged =
        mergedContours({{&right, {0, 0}}, {&right, {16000, 0}}, {&right, {16000, 0}}, {&back, {32000, 0}}});
    CHECK(merged == std::vector<Contour>{{{{0, 0}, {32000, 0}, {48000, 16000}}, false}});
}

TEST_CASE("a flattened circle stays within a quarter pixel") {
    for (const double radius : {0.5, 3.0, 40.0, 5000.0}) {
        const std::vector<Vec2> points = ellipsePoints({2 * radius, 2 * radius}, curveTolerance);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec2 middle = (points[i] + points[(i + 1) % points.size()]) * 0.5;
            CHECK(length(points[i] - Vec2{radius, radius}) == doctest::Approx(radius));
            CHECK(radius - length(middle - Vec2{radius, radius}) < 0.25);
        }
    }
}
