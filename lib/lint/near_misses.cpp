// Holes that are nearly always a slip of the hand: a drawn line that stops just short of a wall, and two
// drawn solids that stand end to end and do not quite meet.
#include "lint/checks.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

namespace cellbake::lint {
namespace {

/// A gap wider than this share of a tile, or of the line beside it, is spacing.
constexpr double spacing = 0.25;
/// In px. Corners this near to one line were put on it.
constexpr double flush = 1;
/// In tiles. A shorter solid may be furniture.
constexpr double shortestWall = 3;

struct Gap {
    const WallEdge *own, *other;
    Segment across; ///< From `own` to `other`.
};

bool isNarrower(const Gap& a, const Gap& b) {
    return lengthOf(a.across) < lengthOf(b.across);
}

/// Two separate layers may never be on together.
bool canMeet(const Wall& a, const Wall& b) {
    return !a.mayBeOpen() || !b.mayBeOpen() || a.switchIndex == b.switchIndex;
}

/// Whether the side is the end of a long drawn solid.
bool endsWall(const WallEdge& side) {
    if (!side.isOfSolid || side.wall->origin != Wall::Origin::drawn)
        return false;
    const std::vector<Fixed>& points = side.contour->points;
    const Vec2 before = points[(side.index + points.size() - 1) % points.size()].pixels(),
               after = points[(side.index + 2) % points.size()].pixels();
    return std::min(length(side.segment.from - before), length(after - side.segment.to)) >=
           std::max(2 * lengthOf(side.segment), shortestWall * side.wall->source->tileSide());
}

/// Whether two sides face each other, and are flush at both ends.
bool lineUp(const Segment& own, const Segment& other) {
    const Vec2 along = (own.to - own.from) * (1 / lengthOf(own));
    return std::max(std::abs(dot(along, other.to - own.from)), std::abs(dot(along, other.from - own.to))) <=
               flush &&
           cross(along, middleOf(other) - middleOf(own)) < 0;
}

class GapFinder {
public:
    explicit GapFinder(const Level& level)
        : level_(level),
          width_(std::min(2 * level.body - 2 * squeeze, spacing * level.sources.all().front().tileSide())) {}

    std::vector<Gap> gapsOf(const WallEdge& edge) const {
        std::vector<Gap> gaps;
        if (endsWall(edge))
            addSlits(edge, gaps);
        if (edge.contour->closed || edge.wall->origin != Wall::Origin::drawn)
            return gaps;
        if (edge.index == 0)
            addGapAtEnd(edge, edge.segment.from, gaps);
        if (edge.index + 1 == edge.contour->edgeCount())
            addGapAtEnd(edge, edge.segment.to, gaps);
        return gaps;
    }

private:
    /// The edges that hang together with `edge` close by `point`. A gap to one of these is a notch or an
    /// overshoot, and no hole.
    std::set<const WallEdge*> joinedTo(const WallEdge& edge, Vec2 point) const {
        std::vector<const WallEdge*> apart;
        level_.forEachEdgeNear({point, point}, 2 * width_, [&](const WallEdge& other) {
            if (distance(other.segment, point) <= 2 * width_)
                apart.push_back(&other);
        });
        std::set<const WallEdge*> joined{&edge};
        for (std::vector<const WallEdge*> due{&edge}; !due.empty();) {
            const Segment segment = due.back()->segment;
            const Box box = segment.bounds().grown(touching);
            due.pop_back();
            level_.spend(std::ssize(apart));
            std::erase_if(apart, [&](const WallEdge* other) {
                const bool touches = box.touches(other->segment.bounds()) &&
                                     lengthOf(shortestBetween(segment, other->segment)) <= touching;
                if (touches && joined.insert(other).second)
                    due.push_back(other);
                return touches;
            });
        }
        return joined;
    }

    /// Whether the line runs out to the edge of the map here, rather than along it.
    bool leavesMap(const WallEdge& edge, Vec2 end) const {
        const Figure& ground = level_.grounds.at(level_.sourceAt(*edge.wall, end).map);
        const auto isWellInside = [&, sides = ground.sides()](Vec2 point) {
            return ground.encloses(point) &&
                   std::none_of(sides.begin(), sides.end(),
                                [&](const Segment& side) { return distance(side, point) <= sunk; });
        };
        return !isWellInside(end) && isWellInside(middleOf(edge.segment));
    }

    /// Whether the line crosses another wall less than `reach` before its end.
    static bool overshoots(const WallEdge& edge, Vec2 end, const std::vector<Gap>& near, double reach) {
        return std::any_of(near.begin(), near.end(), [&](const Gap& gap) {
            const Segment way = shortestBetween(edge.segment, gap.other->segment);
            return gap.other->contour != edge.contour && lengthOf(way) <= touching &&
                   length(way.from - end) < reach;
        });
    }

    void addGapAtEnd(const WallEdge& edge, Vec2 end, std::vector<Gap>& gaps) const {
        std::vector<Gap> near;
        level_.forEachEdgeNear({end, end}, width_, [&](const WallEdge& other) {
            const Segment across{end, nearestOn(other.segment, end)};
            if (&other != &edge && lengthOf(across) < width_)
                near.push_back({&edge, &other, across});
        });
        const bool touches = std::any_of(near.begin(), near.end(),
                                         [](const Gap& gap) { return lengthOf(gap.across) <= touching; });
        if (near.empty() || touches || overshoots(edge, end, near, width_) || leavesMap(edge, end))
            return;
        const std::set<const WallEdge*> joined = joinedTo(edge, end);
        std::erase_if(near, [&](const Gap& gap) {
            return joined.contains(gap.other) || !canMeet(*edge.wall, *gap.other->wall) ||
                   lengthOf(gap.across) > spacing * length(edge.wall->bounds().size());
        });
        if (!near.empty() && !level_.isInSolids({end, end}))
            gaps.push_back(*std::min_element(near.begin(), near.end(), isNarrower));
    }

    void addSlits(const WallEdge& edge, std::vector<Gap>& gaps) const {
        level_.forEachEdgeNear(edge.segment, width_, [&](const WallEdge& other) {
            if (other.wall <= edge.wall || !endsWall(other) || !canMeet(*edge.wall, *other.wall) ||
                !lineUp(edge.segment, other.segment))
                return;
            const Segment across{middleOf(edge.segment), nearestOn(other.segment, middleOf(edge.segment))};
            if (lengthOf(across) > touching && lengthOf(across) < width_ &&
                !level_.isInSolids({middleOf(across), middleOf(across)}) &&
                !joinedTo(edge, middleOf(across)).contains(&other))
                gaps.push_back({&edge, &other, across});
        });
    }

    const Level& level_;
    double width_; ///< A wider gap is no near-miss.
};

} // namespace

void findNearMisses(const Level& level, Findings& findings) {
    const GapFinder finder(level);
    std::vector<Gap> gaps;
    for (const WallEdge& edge : level.edges)
        for (const Gap& gap : finder.gapsOf(edge))
            gaps.push_back(gap);
    std::stable_sort(gaps.begin(), gaps.end(), isNarrower);
    std::vector<Segment> places(gaps.size());
    std::transform(gaps.begin(), gaps.end(), places.begin(), std::mem_fn(&Gap::across));
    // Gaps that lie close together are one hole to a designer, and the narrowest stands for them.
    const SegmentTree tree(places);
    std::vector<bool> isCovered(gaps.size());
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        if (isCovered[i])
            continue;
        const Gap& gap = gaps[i];
        tree.forEachNear(gap.across, 2 * level.body, [&](std::size_t k) {
            if (lengthOf(shortestBetween(gap.across, places[k])) <= 2 * level.body)
                isCovered[k] = true;
        });
        const Vec2 point = middleOf(gap.across);
        const Source &own = *gap.own->wall->source, &other = level.sourceAt(*gap.other->wall, point);
        if (!other.accepts(Kind::nearMiss))
            findings.push_back({Kind::nearMiss, own.blame(), point,
                                fmt::format("stops {} px short of {}", numberText(lengthOf(gap.across)),
                                            &own == &other ? "itself" : other.label()),
                                other.blame().identity()});
    }
}

} // namespace cellbake::lint
