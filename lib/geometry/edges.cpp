#include "geometry/edges.hpp"

#include <numeric>
#include <tuple>

namespace cellbake {
namespace {

/// Calls `visit(edge, forward, backward)` for each stretch over which the number of edges that run with and
/// against `edge` stays the same. Stretches of one line come in order.
template <class Visit>
void forEachStretch(const std::vector<Edge>& edges, Visit visit) {
    struct End {
        std::uint64_t intercept; // Wraps round harmlessly: it only has to tell parallel lines apart.
        Fixed direction, point;
        int forward, backward;
    };
    std::vector<End> ends;
    ends.reserve(2 * edges.size());
    for (const Edge& edge : edges) {
        const auto [low, high] = std::minmax(edge.from, edge.to);
        const Fixed span = high - low;
        if (span == Fixed{})
            continue;
        const std::int64_t common = std::gcd(span.x, span.y);
        const Fixed direction{span.x / common, span.y / common};
        const std::uint64_t intercept = std::uint64_t(direction.x) * std::uint64_t(low.y) -
                                        std::uint64_t(direction.y) * std::uint64_t(low.x);
        const int forward = edge.from == low ? 1 : 0;
        ends.push_back({intercept, direction, low, forward, 1 - forward});
        ends.push_back({intercept, direction, high, -forward, forward - 1});
    }
    std::sort(ends.begin(), ends.end(), [](const End& a, const End& b) {
        if (a.intercept != b.intercept)
            return a.intercept < b.intercept;
        return std::tie(a.direction, a.point) < std::tie(b.direction, b.point);
    });
    int forward = 0, backward = 0;
    for (std::size_t i = 0; i + 1 < ends.size(); ++i) {
        forward += ends[i].forward;
        backward += ends[i].backward;
        if (forward + backward > 0 && ends[i].point != ends[i + 1].point)
            visit(Edge{ends[i].point, ends[i + 1].point}, forward, backward);
    }
}

bool goesStraightOn(Fixed before, Fixed point, Fixed after) {
    const Vec2 in = (point - before).units(), out = (after - point).units();
    return cross(in, out) == 0 && dot(in, out) > 0;
}

Contour withoutCollinearPoints(const Contour& contour) {
    const std::vector<Fixed>& points = contour.points;
    Contour result{{}, contour.closed};
    for (std::size_t i = 0; i < points.size(); ++i) {
        const bool isEnd = !contour.closed && (i == 0 || i + 1 == points.size());
        if (isEnd || !goesStraightOn(i == 0 ? points.back() : points[i - 1], points[i], contour.edgeEnd(i)))
            result.points.push_back(points[i]);
    }
    if (result.closed)
        std::rotate(result.points.begin(), std::min_element(result.points.begin(), result.points.end()),
                    result.points.end());
    return result;
}

/// The edges, which must be sorted, that start at `point`.
std::pair<std::size_t, std::size_t> edgesFrom(const std::vector<Edge>& edges, Fixed point) {
    const auto first =
        std::partition_point(edges.begin(), edges.end(), [&](const Edge& edge) { return edge.from < point; });
    const auto last =
        std::partition_point(first, edges.end(), [&](const Edge& edge) { return edge.from == point; });
    return {first - edges.begin(), last - edges.begin()};
}

/// Grows with the angle, from -2 to 2, as `std::atan2` does, but is the same on every platform.
double turnBetween(Vec2 heading, Vec2 out) {
    const double ahead = dot(heading, out), aside = cross(heading, out);
    const double slope = aside / (std::abs(ahead) + std::abs(aside));
    return ahead >= 0 ? slope : std::copysign(2, aside) - slope;
}

/// Takes the sharpest turn toward the solid, which lies to the right.
std::size_t nextEdge(const std::vector<Edge>& edges, const std::vector<bool>& used, std::size_t first,
                     std::size_t last, Vec2 heading) {
    std::size_t best = edges.size();
    double sharpest = -Box::infinity;
    for (std::size_t i = first; i < last; ++i) {
        const Vec2 out = (edges[i].to - edges[i].from).units();
        const double turn = last - first == 1 ? 0 : turnBetween(heading, out);
        if (!used[i] && turn > sharpest) {
            sharpest = turn;
            best = i;
        }
    }
    return best;
}

/// The stretches where edges do not cancel, once for each edge left over, sorted.
std::vector<Edge> uncancelled(const std::vector<Edge>& edges) {
    std::vector<Edge> left;
    for (const NetEdge& edge : netEdges(edges))
        left.insert(left.end(), std::size_t(std::abs(edge.times)),
                    edge.times > 0 ? Edge(edge) : Edge{edge.to, edge.from});
    std::sort(left.begin(), left.end());
    return left;
}

} // namespace

void appendEdges(std::vector<Edge>& edges, const Contour& contour, Fixed shift) {
    for (std::size_t i = 0; i < contour.edgeCount(); ++i)
        edges.push_back({contour.points[i] + shift, contour.edgeEnd(i) + shift});
}

std::vector<NetEdge> netEdges(const std::vector<Edge>& edges) {
    std::vector<NetEdge> net;
    forEachStretch(edges, [&](Edge edge, int forward, int backward) {
        if (forward != backward)
            net.push_back({edge, forward - backward});
    });
    return net;
}

std::vector<Contour> remainingLoops(const std::vector<Edge>& edges) {
    constexpr std::size_t unvisited = SIZE_MAX;
    const std::vector<Edge> left = uncancelled(edges);
    std::vector<bool> used(left.size());
    // Each point is identified by the index of the first edge that starts at it.
    std::vector<std::size_t> placeInWalk(left.size(), unvisited), walk;
    std::vector<Contour> loops;
    for (std::size_t start = 0; start < left.size(); ++start) {
        for (Edge edge{left[start].from - Fixed{0, -1}, left[start].from}; !used[start] || !walk.empty();) {
            const auto [first, last] = edgesFrom(left, edge.to);
            if (const std::size_t place = placeInWalk[first]; place != unvisited) {
                Contour loop{{}, true};
                for (std::size_t i = place; i < walk.size(); ++i) {
                    loop.points.push_back(left[walk[i]].from);
                    placeInWalk[walk[i]] = unvisited;
                }
                walk.resize(place);
                loops.push_back(withoutCollinearPoints(loop));
                continue;
            }
            // As many edges leave a point as reach it, so there is always a next one.
            const std::size_t next = nextEdge(left, used, first, last, (edge.to - edge.from).units());
            placeInWalk[first] = walk.size();
            walk.push_back(first);
            used.at(next) = true;
            edge = left[next];
        }
    }
    return loops;
}

std::vector<Contour> joinedLines(const std::vector<Edge>& edges) {
    std::vector<Edge> drawn, bothWays;
    forEachStretch(edges, [&](Edge edge, int forward, int backward) {
        bothWays.insert(bothWays.end(), {edge, Edge{edge.to, edge.from}});
        drawn.push_back(forward >= backward ? edge : bothWays.back());
    });
    std::sort(drawn.begin(), drawn.end());
    std::sort(bothWays.begin(), bothWays.end());
    std::vector<bool> used(bothWays.size());
    std::vector<Contour> lines;
    const auto follow = [&](std::size_t index) {
        Contour line{{bothWays[index].from}, false};
        double lengthAsDrawn = 0;
        while (!used[index]) {
            const Edge edge = bothWays[index];
            const auto [first, last] = edgesFrom(bothWays, edge.to);
            const auto back =
                std::size_t(std::lower_bound(bothWays.begin(), bothWays.end(), Edge{edge.to, edge.from}) -
                            bothWays.begin());
            used[index] = used[back] = true;
            line.points.push_back(edge.to);
            lengthAsDrawn += length((edge.to - edge.from).units()) *
                             (std::binary_search(drawn.begin(), drawn.end(), edge) ? 1 : -1);
            if (last - first == 2)
                index = back == first ? first + 1 : first;
        }
        if ((line.closed = line.points.front() == line.points.back()))
            line.points.pop_back();
        if ((line.closed ? line.area() : lengthAsDrawn) < 0)
            line.reverse();
        lines.push_back(withoutCollinearPoints(line));
    };
    // Lines are followed from their ends first; what is left then are loops.
    for (const bool endsOnly : {true, false})
        for (std::size_t i = 0; i < bothWays.size(); ++i)
            if (const auto [first, last] = edgesFrom(bothWays, bothWays[i].from);
                !used[i] && (!endsOnly || last - first != 2))
                follow(i);
    return lines;
}

} // namespace cellbake
