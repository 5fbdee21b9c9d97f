#include "format/cell_writer.hpp"
#include "geometry/coverage.hpp"
#include "geometry/cut.hpp"
#include "geometry/solids.hpp"
#include "support/dice.hpp"
#include "verify/checks.hpp"

#include <doctest/doctest.h>

using namespace cellbake;

namespace {

constexpr int cell = 64;
const CellRange wide{{-3, -3}, {2, 2}};

Contour contour(std::initializer_list<Vec2> points, bool closed) {
    Contour result{{}, closed};
    for (const Vec2 point : points)
        result.points.push_back(Fixed::nearest(point));
    return result;
}

/// Mostly on a border, or within a weld of one, and sometimes beyond the grid.
double huggingCoordinate(Dice& dice) {
    constexpr std::array nudges{0.0, 0.0, 0.0, 0.001, 0.01, 0.25, 0.499, 0.5, 0.501, 0.7, 1.0};
    if (dice.whole(0, 3) == 0)
        return dice.between(-260, 260);
    return dice.whole(-3, 3) * cell +
           nudges.at(dice.whole(0, nudges.size() - 1)) * (dice.whole(0, 1) * 2 - 1);
}

std::vector<Vec2> huggingPoints(Dice& dice) {
    std::vector<Vec2> points(dice.whole(2, 9));
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = i > 0 && dice.whole(0, 4) == 0
                        ? points[i - 1] + Vec2{dice.between(-0.8, 0.8), dice.between(-0.8, 0.8)}
                        : Vec2{huggingCoordinate(dice), huggingCoordinate(dice)};
    return points;
}

/// On a coarse grid, so that edges often run over each other.
std::vector<Vec2> snappedPoints(Dice& dice) {
    std::vector<Vec2> points(dice.whole(3, 10));
    for (Vec2& point : points)
        point = Point{dice.whole(0, 3), dice.whole(0, 2)}.vec() * 32;
    return points;
}

/// The pieces end to end, each cut point once.
Contour rejoined(const std::vector<ContourPiece>& pieces) {
    if (pieces.size() == 1)
        return pieces[0].contour;
    Contour whole{{pieces.front().contour.points.front()}, pieces.front().before.has_value()};
    for (const ContourPiece& piece : pieces) {
        REQUIRE(piece.contour.points.front() == whole.points.back());
        whole.points.insert(whole.points.end(), piece.contour.points.begin() + 1, piece.contour.points.end());
    }
    if (whole.closed) {
        REQUIRE(whole.points.back() == whole.points.front());
        whole.points.pop_back();
    }
    return whole;
}

double perimeter(const Contour& path) {
    double sum = 0;
    for (std::size_t i = 0; i < path.edgeCount(); ++i)
        sum += length((path.edgeEnd(i) - path.points[i]).pixels());
    return sum;
}

/// Whether all of `contour` lies within `reach` px of `other`.
bool runsAlong(const Contour& contour, const Contour& other, double reach) {
    std::vector<Segment> ours, theirs;
    appendSegments(ours, contour);
    appendSegments(theirs, other);
    const Coverage coverage(theirs);
    return std::all_of(ours.begin(), ours.end(),
                       [&](const Segment& segment) { return coverage.uncovered(segment, reach).empty(); });
}

} // namespace

TEST_CASE("a line and its reverse are cut at the same points") {
    Contour line = contour({{10, 10}, {190, 73}}, false);
    Contour expected = contour({{10, 10}, {64, 28.9}, {128, 51.3}, {164.286, 64}, {190, 73}}, false);
    for (int round = 0; round < 2; ++round, line.reverse(), expected.reverse()) {
        const auto pieces = cutContour(line, {{{cell, cell}}, wide, 0.5});
        CHECK(pieces.size() == 4);
        CHECK(rejoined(pieces) == expected);
        CHECK(!pieces.front().before);
        CHECK(!pieces.back().after);
        CHECK(pieces[1].before == expected.points[0]);
        CHECK(pieces[1].after == expected.points[3]);
    }
}

TEST_CASE("a solid that fills one cell exactly stays whole in it") {
    const auto pieces =
        cutContour(contour({{-64, 0}, {0, 0}, {0, 64}, {-64, 64}}, true), {{{cell, cell}}, wide, 0.5});
    REQUIRE(pieces.size() == 1);
    CHECK(pieces[0].cell == Cell{-1, 0});
    CHECK(pieces[0].contour.closed);
}

TEST_CASE("pieces of outlines that hug borders join back into the source") {
    Dice dice(1);
    for (int round = 0; round < 6000; ++round) {
        CAPTURE(round);
        const double minEdge = std::array{0.5, 0.5, 0.0, 3.0}.at(round % 4);
        for (const Contour& source : untangled(huggingPoints(dice), round % 3 != 0)) {
            const Contour kept = welded(source, minEdge);
            const auto pieces = cutContour(source, {{{cell, cell}}, wide, minEdge});
            REQUIRE(pieces.empty() == kept.points.empty());
            if (pieces.empty())
                continue;
            const Contour whole = rejoined(pieces);
            REQUIRE(whole.closed == kept.closed);
            REQUIRE(std::abs(perimeter(whole) - perimeter(kept)) < 0.05);
            // Welding drops a point into a neighbour, which may itself be dropped at an end.
            REQUIRE(runsAlong(whole, source, 2 * minEdge + 0.002));
            REQUIRE(runsAlong(source, whole, 2 * minEdge + 0.002));
            REQUIRE(runsAlong(whole, kept, 0.002));
            for (const Fixed point : kept.points)
                REQUIRE(std::count(whole.points.begin(), whole.points.end(), point) > 0);
        }
    }
}

TEST_CASE("verify finds no fault in the pieces of outlines that hug borders") {
    Dice dice(2);
    Workers workers(1);
    for (const double minEdge : {0.5, 0.0, 3.0}) {
        Scene scene;
        scene.layout.objectCell = scene.options.objectCell = {cell, cell};
        scene.options.minEdge = minEdge;
        scene.layout.objectGrid = wide;
        Folder folder;
        folder.manifest.layout.objectCell = folder.manifest.record.options.objectCell = {cell, cell};
        folder.manifest.record.options.minEdge = minEdge;
        folder.manifest.layout.objectGrid = wide;
        std::map<Cell, CellObjects> cells;
        for (int id = 1; id <= 8000; ++id) {
            const Outlines& owner = scene.objectOutlines.emplace_back(Outlines{
                id, {}, {}, untangled(id % 2 == 0 ? huggingPoints(dice) : snappedPoints(dice), id % 3 != 0)});
            for (const ContourPiece& piece : cutContours(owner.contours, {{{cell, cell}}, wide, minEdge}))
                cells[piece.cell].pieces.push_back(toPiece(owner, piece));
        }
        for (const auto& [at, objects] : cells) {
            FolderFile& file = folder.files.emplace_back();
            file.name = objectsName(at);
            file.parsed = parseFileName(file.name).value();
            file.objects = readObjects(writeObjects(objects), file.name);
        }
        Findings findings;
        checkPieces(folder, findings);
        compareObjects(folder, scene, workers, findings);
        const std::vector<Finding> found = std::move(findings).sorted();
        CHECK_MESSAGE(found.empty(), found.size(), " at ", minEdge, ", first: ", found.front().message);
    }
}
