// Compares the shapes of outlines. Each cut at a cell's border adds a point, rounded to a thousandth of a
// pixel, so equal outlines that were cut at different borders have different edges.
#include "compare/parts.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "geometry/coverage.hpp"
#include "geometry/fill.hpp"

#include <fmt/format.h>

#include <iterator>

namespace cellbake::compare {
namespace {

/// In px. A cut is within half a thousandth of its line, and so within a whole one of the other side's.
constexpr double cutError = 0.0011;

template <class Item>
std::vector<Item> sortedOnce(std::vector<Item> items) {
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
}

/// Both must be sorted.
template <class Item>
std::vector<Item> without(const std::vector<Item>& items, const std::vector<Item>& others) {
    std::vector<Item> rest;
    std::set_difference(items.begin(), items.end(), others.begin(), others.end(), std::back_inserter(rest));
    return rest;
}

Segment segmentOf(const Edge& edge) {
    return {edge.from.pixels(), edge.to.pixels()};
}

std::vector<Segment> segmentsOf(const std::vector<Edge>& edges) {
    std::vector<Segment> segments(edges.size());
    std::transform(edges.begin(), edges.end(), segments.begin(), segmentOf);
    return segments;
}

std::vector<Segment> uncovered(const std::vector<Segment>& segments, const std::vector<Edge>& cover,
                               double reach, Heading heading) {
    if (segments.empty())
        return {};
    const Coverage coverage(segmentsOf(cover));
    std::vector<Segment> rest;
    for (const Segment& segment : segments)
        for (const Segment& part : coverage.uncovered(segment, reach, heading))
            rest.push_back(part);
    return rest;
}

/// Whether `point` is one that a cut could have put between its neighbours.
bool isOnTheWay(Vec2 from, Vec2 point, Vec2 to) {
    return std::abs(cross(to - from, point - from)) <= cutError * length(to - from) &&
           dot(point - from, to - point) >= 0;
}

std::pair<std::optional<Vec2>, std::optional<Vec2>> neighboursOf(const Piece& piece, std::size_t index) {
    return {index > 0 ? piece.points[index - 1] : piece.before,
            index + 1 < piece.points.size() ? piece.points[index + 1] : piece.after};
}

/// Pieces of outline, taken apart. Each list is sorted.
struct Trace {
    explicit Trace(const Pieces& pieces) {
        for (const Piece* piece : pieces)
            add(*piece);
        edges = sortedOnce(std::move(edges));
        for (std::vector<Fixed>* list : {&points, &corners, &ends})
            *list = sortedOnce(std::move(*list));
    }

    void add(const Piece& piece) {
        const std::vector<Vec2>& path = piece.points;
        for (std::size_t i = 0; i < path.size(); ++i) {
            const Fixed point = points.emplace_back(Fixed::nearest(path[i]));
            const auto [previous, next] = neighboursOf(piece, i);
            if (!previous || !next)
                ends.push_back(point);
            else if (!isOnTheWay(*previous, path[i], *next))
                corners.push_back(point);
            if (i < piece.edgeCount())
                edges.push_back({point, Fixed::nearest(piece.edgeEnd(i))});
        }
    }

    /// Edges can be compared only to within a cut's error. Corners and ends are no cuts, and must be equal.
    std::vector<Segment> missingFrom(const Trace& other) const {
        std::vector<Segment> missing =
            uncovered(segmentsOf(without(edges, other.edges)), other.edges, cutError, Heading::same);
        std::vector<Fixed> lone = without(corners, other.points);
        for (const Fixed end : without(ends, other.ends))
            lone.push_back(end);
        const Coverage listed(missing);
        for (const Fixed point : lone)
            if (const Segment dot = segmentOf({point, point}); !listed.uncovered(dot, 2 * cutError).empty())
                missing.push_back(dot);
        return missing;
    }

    std::vector<Edge> edges;
    std::vector<Fixed> points, corners, ends;
};

/// Of all but the pieces with which both lists begin or end. After a small edit, that leaves little to
/// compare.
Box boundsOfChanges(const Pieces& before, const Pieces& after) {
    const auto isSame = [](const Piece* a, const Piece* b) { return *a == *b; };
    const auto [oldFirst, newFirst] =
        std::mismatch(before.begin(), before.end(), after.begin(), after.end(), isSame);
    const auto [oldLast, newLast] = std::mismatch(before.rbegin(), std::reverse_iterator(oldFirst),
                                                  after.rbegin(), std::reverse_iterator(newFirst), isSame);
    Box bounds;
    const auto add = [&](const Piece* piece) { bounds.add(piece->bounds()); };
    std::for_each(oldFirst, oldLast.base(), add);
    std::for_each(newFirst, newLast.base(), add);
    return bounds;
}

std::vector<Edge> edgesOf(const Zones& zones) {
    std::vector<Edge> edges;
    for (const Zone* zone : zones)
        for (const std::vector<Vec2>& ring : zone->rings)
            for (std::size_t i = 0; i < ring.size(); ++i)
                edges.push_back({Fixed::nearest(ring[i]), Fixed::nearest(ring[(i + 1) % ring.size()])});
    return edges;
}

/// The edges along the borders of cells cancel, and those inside an overlap go.
std::vector<Edge> borderOf(const std::vector<Edge>& edges) {
    const std::int64_t limit = limits::tileCrossings + 16 * std::ssize(edges);
    std::int64_t crossings = 0;
    const auto count = [&](std::int64_t more) {
        if ((crossings += more) > limit)
            throw Error(fmt::format("the shapes of a zone cross in more than {} places, which is too many to "
                                    "compare; simplify them",
                                    limit));
    };
    std::vector<Edge> border;
    for (const Contour& loop : filledArea(edges, FillRule::positive, count))
        appendEdges(border, loop);
    return sortedOnce(std::move(border));
}

std::vector<Segment> borderMissingFrom(const std::vector<Edge>& other, const std::vector<Edge>& own,
                                       double reach) {
    // Where two shapes share a slanted edge, rounded cuts can open a sliver: a border there and back.
    return uncovered(uncovered(segmentsOf(without(own, other)), other, reach, Heading::same), own, reach,
                     Heading::opposite);
}

/// A point of a piece, with the points before and after it.
using Joint = std::tuple<Fixed, std::optional<Fixed>, std::optional<Fixed>>;

std::vector<Joint> jointsOf(const Pieces& pieces) {
    std::vector<Joint> joints;
    for (const Piece* piece : pieces)
        for (std::size_t i = 0; i < piece->points.size(); ++i) {
            const auto [previous, next] = neighboursOf(*piece, i);
            joints.emplace_back(Fixed::nearest(piece->points[i]), fixedGhost(previous), fixedGhost(next));
        }
    std::sort(joints.begin(), joints.end());
    return joints;
}

std::vector<Edge> edgesOf(const Pieces& pieces) {
    std::vector<Edge> edges;
    for (const Piece* piece : pieces)
        for (std::size_t i = 0; i < piece->edgeCount(); ++i)
            edges.push_back({Fixed::nearest(piece->points[i]), Fixed::nearest(piece->edgeEnd(i))});
    return edges;
}

Stretches unmatched(std::vector<Edge> old, std::vector<Edge> now) {
    std::sort(old.begin(), old.end());
    std::sort(now.begin(), now.end());
    return {segmentsOf(without(old, now)), segmentsOf(without(now, old))};
}

} // namespace

Stretches compareLines(const Pieces& before, const Pieces& after) {
    const Box changed = boundsOfChanges(before, after).grown(1);
    const auto nearChanges = [&](Pieces pieces) {
        std::erase_if(pieces, [&](const Piece* piece) { return !changed.touches(piece->bounds()); });
        return pieces;
    };
    const Trace old(nearChanges(before)), now(nearChanges(after));
    return {old.missingFrom(now), now.missingFrom(old)};
}

Stretches compareAreas(const Zones& before, const Zones& after, double reach) {
    const std::vector<Edge> oldEdges = edgesOf(before), newEdges = edgesOf(after);
    if (oldEdges == newEdges)
        return {};
    const std::vector<Edge> old = borderOf(oldEdges), now = borderOf(newEdges);
    return {borderMissingFrom(now, old, reach), borderMissingFrom(old, now, reach)};
}

Stretches comparePoints(const Pieces& before, const Pieces& after) {
    Stretches stretches = unmatched(edgesOf(before), edgesOf(after));
    if (!stretches.lost.empty() || !stretches.gained.empty())
        return stretches;
    // The same edges can be linked differently, as in a loop and a line that returns to its start.
    const std::vector<Joint> old = jointsOf(before), now = jointsOf(after);
    for (const auto& [one, other] : {std::pair(&old, &now), std::pair(&now, &old)})
        for (const auto& [point, previous, next] : without(*one, *other))
            stretches.lost.push_back(segmentOf({point, point}));
    return stretches;
}

Stretches comparePoints(const Zones& before, const Zones& after) {
    return unmatched(edgesOf(before), edgesOf(after));
}

} // namespace cellbake::compare
