#include "loader/wall_joiner.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace cellbake::loader {
namespace {

using Units = WallJoiner::Units;

/// Lists of indices by a point. The standard hash map would take most of an update's time.
class PointTable {
public:
    explicit PointTable(std::size_t count) : firsts_(std::bit_ceil(2 * count + 1), -1), nexts_(count) {}

    void add(Units point, int index) { nexts_[index] = std::exchange(firsts_[slotOf(point)], index); }
    /// Visits all that were added at the point, and perhaps others, until `visit` gives true.
    template <class Visit>
    bool anyAt(Units point, Visit visit) const {
        for (int index = firsts_[slotOf(point)]; index >= 0; index = nexts_[index])
            if (visit(index))
                return true;
        return false;
    }

private:
    std::size_t slotOf(Units point) const {
        const std::uint64_t mixed =
            std::uint64_t(point.x) * 0x9E3779B97F4A7C15 + std::uint64_t(point.y) * 0xC2B2AE3D27D4EB4F;
        return (mixed >> 32) & (firsts_.size() - 1);
    }

    std::vector<int> firsts_, nexts_;
};

/// Tells parallel lines apart. Far from the origin it wraps round, which harms no test of equality.
std::uint64_t offsetAcross(Units direction, Units point) {
    return std::uint64_t(direction.x) * std::uint64_t(point.y) -
           std::uint64_t(direction.y) * std::uint64_t(point.x);
}

/// Rises with the turn to the right, from -2 to 2.
double turnBetween(Units way, Units next) {
    const double sine = cross(way.vec(), next.vec()), cosine = dot(way.vec(), next.vec());
    return (1 - cosine / (std::abs(sine) + std::abs(cosine))) * (sine > 0 ? 1 : -1);
}

} // namespace

void WallJoiner::appendEdges(std::vector<Edge>& edges, const Piece& collider) {
    auto kind = std::ranges::find_if(kinds_, [&](const Piece& one) {
        return one.closed == collider.closed && one.className == collider.className &&
               one.properties == collider.properties;
    });
    if (kind == kinds_.end()) {
        kind = kinds_.insert(kind, collider);
        kind->points.clear();
    }
    if (kind->layer != collider.layer)
        kind->layer.clear();
    for (std::size_t i = 0; i < collider.edgeCount(); ++i) {
        const Units from = Units::of(collider.points[i]), to = Units::of(collider.edgeEnd(i)),
                    way = std::max(from, to) - std::min(from, to);
        if (from == to)
            continue;
        const std::int64_t divisor = std::gcd(way.x, way.y);
        const Family family{int(kind - kinds_.begin()), {way.x / divisor, way.y / divisor}};
        const auto [index, isNew] =
            familyIndices_.try_emplace({family.kind, family.direction}, int(families_.size()));
        if (isNew)
            families_.push_back(family);
        edges.push_back({from, to, index->second});
    }
}

void WallJoiner::add(std::span<const Edge> edges, Vec2 centre) {
    const Units shift = Units::of(centre);
    for (const auto& [from, to, family] : edges)
        edges_.push_back({from + shift, to + shift, family});
}

/// Most edges that cancel are whole sides of two tiles, and finding those takes no sorting.
void WallJoiner::cancelTwins() {
    PointTable byMiddle(edges_.size());
    for (int i = 0; i < std::ssize(edges_); ++i) {
        Edge& edge = edges_[i];
        const auto cancels = [&](int index) {
            Edge& other = edges_[index];
            if (other.family != edge.family || other.from != edge.to || other.to != edge.from)
                return false;
            other.family = edge.family = -1;
            return true;
        };
        if (kinds_[families_[edge.family].kind].closed && !byMiddle.anyAt(edge.from + edge.to, cancels))
            byMiddle.add(edge.from + edge.to, i);
    }
    std::erase_if(edges_, [](const Edge& edge) { return edge.family < 0; });
}

std::vector<std::uint8_t> WallJoiner::familiesThatMayOverlap() const {
    struct Ruler {
        std::int64_t start = 0, step = 0;
    };
    std::vector<Ruler> rulers(families_.size());
    std::vector<std::uint8_t> mayOverlap(families_.size());
    for (const auto& [from, to, family] : edges_) {
        const bool isUpright = families_[family].direction.x == 0;
        const std::int64_t start = isUpright ? from.y : from.x,
                           step = std::abs((isUpright ? to.y : to.x) - start);
        Ruler& ruler = rulers[family];
        if (ruler.step == 0)
            ruler = {start, step};
        if (step != ruler.step || (start - ruler.start) % step != 0)
            mayOverlap[family] = 1;
    }
    return mayOverlap;
}

void WallJoiner::cancelOverlaps() {
    const std::vector<std::uint8_t> mayOverlap = familiesThatMayOverlap();
    // Along each line: where an edge begins or ends, and how that changes the count of those that run
    // forward.
    std::vector<std::vector<std::pair<Units, int>>> ends;
    std::vector<Units> lines;
    PointTable byLine(edges_.size());
    for (const auto& [from, to, family] : edges_) {
        const auto& [kind, direction] = families_[family];
        if (!mayOverlap[family] || !kinds_[kind].closed) {
            links_.push_back({from, to, kind});
            continue;
        }
        const Units line{family, std::int64_t(offsetAcross(direction, from))};
        int found = 0;
        if (!byLine.anyAt(line, [&](int index) { return lines[found = index] == line; })) {
            byLine.add(line, found = int(lines.size()));
            lines.push_back(line);
            ends.emplace_back().reserve(32);
        }
        ends[found].emplace_back(from, 1);
        ends[found].emplace_back(to, -1);
    }
    for (std::size_t line = 0; line < lines.size(); ++line) {
        auto& along = ends[line];
        std::ranges::sort(along, [](const auto& a, const auto& b) {
            return a.first.x != b.first.x ? a.first.x < b.first.x : a.first.y < b.first.y;
        });
        const int kind = families_[lines[line].x].kind;
        int forward = 0;
        for (std::size_t i = 0; i + 1 < along.size(); ++i) {
            forward += along[i].second;
            const Units near = along[i].first, far = along[i + 1].first;
            for (int copy = 0; near != far && copy < std::abs(forward); ++copy)
                links_.push_back(forward > 0 ? Link{near, far, kind} : Link{far, near, kind});
        }
    }
}

/// Where two solids touch at a corner, the sharpest turn to the right keeps them apart.
void WallJoiner::linkEdges() {
    PointTable byStart(links_.size());
    for (int i = 0; i < std::ssize(links_); ++i)
        byStart.add(links_[i].from, i);
    for (int i = 0; i < std::ssize(links_); ++i) {
        Link& link = links_[i];
        const auto turnTo = [&](int index) {
            return turnBetween(link.to - link.from, links_[index].to - link.to);
        };
        byStart.anyAt(link.to, [&](int index) {
            const Link& other = links_[index];
            if (other.from == link.to && other.kind == link.kind && other.previous < 0 &&
                (link.next < 0 || turnTo(index) > turnTo(link.next)))
                link.next = index;
            return false;
        });
        if (link.next >= 0)
            links_[link.next].previous = i;
    }
}

void WallJoiner::addPieceFrom(int first, double minEdge, std::vector<Piece>& pieces) {
    std::vector<Vec2>& points = corners_;
    points.assign(1, links_[first].from.pixels());
    const auto goesStraight = [&](int index) {
        const Link &link = links_[index], &next = links_[link.next];
        const Vec2 way = (link.to - link.from).vec(), nextWay = (next.to - next.from).vec();
        return cross(way, nextWay) == 0 && dot(way, nextWay) > 0;
    };
    const auto isNear = [&](Vec2 a, Vec2 b) { return dot(a - b, a - b) <= minEdge * minEdge; };
    int last = first;
    for (links_[last].isTaken = true; links_[last].next >= 0 && !links_[links_[last].next].isTaken;
         links_[last = links_[last].next].isTaken = true)
        if (const Vec2 corner = links_[last].to.pixels();
            !goesStraight(last) && !isNear(corner, points.back()))
            points.push_back(corner);
    const Vec2 end = links_[last].to.pixels();
    while (points.size() > 1 && isNear(points.back(), end))
        points.pop_back();
    const bool isClosed = links_[last].next == first;
    if (isClosed && goesStraight(last))
        points.erase(points.begin());
    if (isClosed ? points.size() < 3 : isNear(points.back(), end))
        return;
    if (!isClosed)
        points.push_back(end);
    Piece& piece = pieces.emplace_back(kinds_[links_[first].kind]);
    piece.points = points;
    piece.closed = isClosed;
    if (const int previous = links_[first].previous; previous >= 0)
        piece.before = isClosed ? points.back() : links_[previous].from.pixels();
    if (const int next = links_[last].next; next >= 0)
        piece.after = isClosed ? points.front() : links_[next].to.pixels();
}

std::vector<Piece> WallJoiner::piecesIn(const Rect& cell, double minEdge) {
    links_.clear();
    cancelTwins();
    cancelOverlaps();
    linkEdges();
    const Units least = Units::of(Box::of(cell).min * 2), most = Units::of(Box::of(cell).max * 2);
    for (Link& link : links_) {
        // As in a baked cell, an edge along the border belongs to its solid side, which is its right.
        const Units way = link.to - link.from,
                    twice = link.from + link.to + Units{way.y > 0 ? -1 : 0, way.x < 0 ? -1 : 0};
        link.isTaken = twice.x < least.x || twice.y < least.y || twice.x >= most.x || twice.y >= most.y;
    }
    std::vector<Piece> pieces;
    pieces.reserve(links_.size() / 8);
    // Those that have a beginning go first, and what is left after them are whole loops.
    for (const bool isLoop : {false, true})
        for (int i = 0; i < std::ssize(links_); ++i)
            if (const Link& link = links_[i];
                !link.isTaken && (isLoop || link.previous < 0 || links_[link.previous].isTaken))
                addPieceFrom(i, minEdge, pieces);
    return pieces;
}

} // namespace cellbake::loader
