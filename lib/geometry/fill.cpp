// Edges are split where they meet, and one sweep then finds the winding number beside each. Clipping
// libraries walk all open edges at every step of their sweep, which is quadratic on a wide map.
#include "geometry/fill.hpp"

#include "geometry/segment_tree.hpp"

#include <iterator>
#include <optional>
#include <queue>
#include <set>

namespace cellbake {
namespace {

/// Positive when `point` lies right of the edge, on screen. The sign is exact: the fused steps recover what
/// the products round away.
double sideOf(const Edge& edge, Fixed point) {
    const Vec2 span = (edge.to - edge.from).units(), offset = (point - edge.from).units();
    constexpr double exactUpTo = 0x1p53;
    const double plus = span.x * offset.y, minus = span.y * offset.x;
    if (std::abs(plus) + std::abs(minus) < exactUpTo)
        return plus - minus;
    return std::fma(span.x, offset.y, -minus) - std::fma(span.y, offset.x, -minus);
}

/// Whether the edge runs through the square of all that rounds to `point`.
bool passesThrough(const Edge& edge, Fixed point) {
    const Fixed span = edge.to - edge.from;
    return edge.from.x <= point.x && point.x <= edge.to.x && std::min(edge.from.y, edge.to.y) <= point.y &&
           point.y <= std::max(edge.from.y, edge.to.y) &&
           2 * std::abs(sideOf(edge, point)) < double(span.x + std::abs(span.y));
}

std::optional<Fixed> crossingOf(const Edge& a, const Edge& b) {
    const double from = sideOf(b, a.from), to = sideOf(b, a.to);
    if (from * to >= 0 || sideOf(a, b.from) * sideOf(a, b.to) >= 0)
        return std::nullopt;
    const Vec2 offset = (a.to - a.from).units() * (from / (from - to));
    return a.from + Fixed{std::llround(offset.x), std::llround(offset.y)};
}

struct Split {
    std::size_t edge;
    double along;
    Fixed point;

    auto operator<=>(const Split&) const = default;
};

/// Where edges cross, or run through another's end, in order along each. Two edges that were both checked
/// before are not compared again.
std::vector<Split> findSplits(const std::vector<NetEdge>& edges, const std::vector<bool>& checked,
                              const CrossingCounter& count) {
    std::vector<Segment> segments;
    segments.reserve(edges.size());
    for (const NetEdge& edge : edges)
        segments.push_back({edge.from.units(), edge.to.units()});
    const SegmentTree tree(segments);
    std::vector<Split> splits;
    const auto split = [&](std::size_t i, Fixed point) {
        if (const Edge& edge = edges[i]; point != edge.from && point != edge.to)
            splits.push_back({i, dot((edge.to - edge.from).units(), (point - edge.from).units()), point});
    };
    const auto splitAtEnds = [&](std::size_t i, const Edge& other) {
        for (const Fixed end : {other.from, other.to})
            if (passesThrough(edges[i], end))
                split(i, end);
    };
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if (checked[i])
            continue;
        const auto before = std::ssize(splits);
        std::int64_t neighbours = 0;
        tree.forEachNear(segments[i], 1, [&](std::size_t other) {
            ++neighbours;
            if (other <= i && !checked[other])
                return;
            splitAtEnds(i, edges[other]);
            splitAtEnds(other, edges[i]);
            if (const auto point = crossingOf(edges[i], edges[other])) {
                split(i, *point);
                split(other, *point);
            }
        });
        if (const auto found = (std::ssize(splits) - before + 1) / 2 + neighbours / neighboursPerCrossing;
            found > 0 && count)
            count(found);
    }
    std::sort(splits.begin(), splits.end());
    splits.erase(std::unique(splits.begin(), splits.end()), splits.end());
    return splits;
}

/// Edges that meet only at their ends. Rounding a crossing bends both edges a little, which may make them
/// meet others, so the new parts are checked in turn.
std::vector<NetEdge> splitWhereTheyMeet(std::vector<NetEdge> edges, const CrossingCounter& count) {
    for (std::vector<bool> checked(edges.size());;) {
        const std::vector<Split> splits = findSplits(edges, checked, count);
        if (splits.empty())
            return edges;
        std::vector<std::pair<NetEdge, bool>> parts;
        parts.reserve(edges.size() + splits.size());
        auto next = splits.begin();
        for (std::size_t i = 0; i < edges.size(); ++i) {
            Fixed from = edges[i].from;
            const auto addPart = [&](Fixed to, bool isWhole) {
                const int times = edges[i].times;
                parts.emplace_back(from < to ? NetEdge{{from, to}, times} : NetEdge{{to, from}, -times},
                                   isWhole);
                from = to;
            };
            for (; next != splits.end() && next->edge == i; ++next)
                addPart(next->point, false);
            addPart(edges[i].to, from == edges[i].from);
        }
        std::sort(parts.begin(), parts.end(), [](const auto& a, const auto& b) {
            return std::pair(Edge(a.first), a.second) < std::pair(Edge(b.first), b.second);
        });
        edges.clear();
        checked.clear();
        for (const auto& [part, isWhole] : parts) {
            if (edges.empty() || Edge(edges.back()) != Edge(part)) {
                edges.push_back(part);
                checked.push_back(isWhole);
            } else if ((edges.back().times += part.times) == 0) {
                edges.pop_back();
                checked.pop_back();
            }
        }
    }
}

/// The edges that have the area on one side only, turned to have it on their right.
std::vector<Edge> borders(std::vector<NetEdge> edges, FillRule rule) {
    std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) {
        return a.from != b.from ? a.from < b.from : liesAbove(a, b);
    });
    const auto isFilled = [&](int winding) {
        return rule == FillRule::evenOdd ? winding % 2 != 0 : winding > 0;
    };
    const auto isAbove = [&](std::size_t a, std::size_t b) { return liesAbove(edges[a], edges[b]); };
    std::set<std::size_t, decltype(isAbove)> open(isAbove);
    using Place = decltype(open.begin());
    const auto endsLater = [&](Place a, Place b) { return edges[*b].to < edges[*a].to; };
    std::priority_queue<Place, std::vector<Place>, decltype(endsLater)> ending(endsLater);
    std::vector<int> windingBelow(edges.size());
    std::vector<Edge> found;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const NetEdge& edge = edges[i];
        while (!ending.empty() && edges[*ending.top()].to <= edge.from) {
            const auto ended = ending.top();
            ending.pop();
            open.erase(ended);
        }
        const auto place = open.insert(i).first;
        ending.push(place);
        const int above = place == open.begin() ? 0 : windingBelow[*std::prev(place)];
        windingBelow[i] = above + edge.times;
        if (isFilled(above) != isFilled(windingBelow[i]))
            found.push_back(isFilled(above) ? Edge{edge.to, edge.from} : Edge(edge));
    }
    return found;
}

/// Rounding leaves kinks and slivers of one unit where slanted edges meet.
void removeKinks(Contour& loop) {
    const auto isFlat = [](Fixed a, Fixed b, Fixed c) {
        const Vec2 in = (b - a).units(), out = (c - b).units();
        const double twiceArea = cross(in, out);
        return twiceArea * twiceArea <= 2 * std::max({dot(in, in), dot(out, out), dot(in + out, in + out)});
    };
    std::vector<Fixed> kept;
    kept.reserve(loop.points.size());
    for (const Fixed point : loop.points) {
        while (kept.size() > 1 && isFlat(kept[kept.size() - 2], kept.back(), point))
            kept.pop_back();
        kept.push_back(point);
    }
    auto first = kept.begin(), last = kept.end();
    while (last - first > 2) {
        if (isFlat(last[-2], last[-1], first[0]))
            --last;
        else if (isFlat(last[-1], first[0], first[1]))
            ++first;
        else
            break;
    }
    loop.points.clear();
    std::rotate_copy(first, std::min_element(first, last), last, std::back_inserter(loop.points));
}

} // namespace

bool liesAbove(const Edge& a, const Edge& b) {
    if (a.from == b.from)
        return sideOf(a, b.to) > 0;
    return a.from < b.from ? sideOf(a, b.from) > 0 : sideOf(b, a.from) < 0;
}

std::vector<Edge> areaBorders(const std::vector<Edge>& edges, FillRule rule, const CrossingCounter& count) {
    return borders(splitWhereTheyMeet(netEdges(edges), count), rule);
}

std::vector<Contour> filledArea(const std::vector<Edge>& edges, FillRule rule, const CrossingCounter& count) {
    std::vector<Contour> loops = remainingLoops(areaBorders(edges, rule, count));
    std::for_each(loops.begin(), loops.end(), removeKinks);
    std::erase_if(loops, [](const Contour& loop) { return loop.points.size() < 3; });
    return loops;
}

} // namespace cellbake
