#include "lint/checks.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

namespace cellbake::lint {
namespace {

/// A place where a path runs between two walls.
struct Narrows {
    Segment across;
    const Wall *one, *other;
};

/// In radii. Walls that stand further apart make no narrow place.
constexpr int widest = 128;

class NarrowsFinder {
public:
    NarrowsFinder(const Level& level, std::vector<Segment> steps)
        : level_(level), steps_(std::move(steps)), tree_(steps_) {}

    /// The shortest way between two walls starts at a corner of one of them.
    std::optional<Narrows> narrowerThan(double width) const {
        std::optional<Narrows> best;
        std::set<std::pair<double, double>> seen;
        const auto tryCorner = [&](const WallEdge& own, Vec2 corner) {
            if (!seen.emplace(corner.x, corner.y).second)
                return;
            level_.forEachEdgeNear({corner, corner}, width, [&](const WallEdge& other) {
                const Segment across{corner, nearestOn(other.segment, corner)};
                if (other.wall->mayBeOpen() || lengthOf(across) >= width || !isPassed(across) ||
                    isBlocked(across))
                    return;
                best = {across, own.wall, other.wall};
                width = lengthOf(across) - 1e-6;
            });
        };
        for (const Segment& step : steps_) {
            level_.forEachEdgeNear(step, width, [&](const WallEdge& edge) {
                if (!edge.wall->mayBeOpen())
                    for (const Vec2 corner : {edge.segment.from, edge.segment.to})
                        tryCorner(edge, corner);
            });
        }
        return best;
    }

private:
    bool isPassed(const Segment& across) const {
        bool passes = false;
        tree_.forEachNear(across, touching, [&](std::size_t i) {
            passes |= lengthOf(shortestBetween(across, steps_[i])) < 1e-6;
        });
        return passes;
    }

    bool isBlocked(const Segment& across) const {
        const Vec2 margin = (across.to - across.from) * 0.01;
        return !level_.isClear({across.from + margin, across.to - margin});
    }

    const Level& level_;
    std::vector<Segment> steps_;
    SegmentTree tree_;
};

/// Nothing when the path runs through open country.
std::optional<Narrows> narrowestOf(const Level& level, const std::vector<std::vector<Vec2>>& legs) {
    std::vector<Segment> steps;
    for (const std::vector<Vec2>& leg : legs)
        for (const Segment& step : Figure{leg}.sides())
            steps.push_back(step);
    // Of equal places, the one nearest the edge is most likely the leak.
    std::reverse(steps.begin(), steps.end());
    const NarrowsFinder finder(level, std::move(steps));
    // A wide search costs far more than a narrow one, and is seldom needed.
    for (int radii = 4; radii <= widest; radii *= 2)
        if (const auto narrows = finder.narrowerThan(radii * level.body))
            return narrows;
    return std::nullopt;
}

std::optional<Blame> lastPassedOn(const Level& level, const std::vector<Vec2>& leg) {
    constexpr double doorwayTiles = 3;
    const std::vector<Segment> steps = Figure{leg}.sides();
    const SegmentTree tree(steps);
    std::optional<Blame> last;
    std::pair<std::size_t, double> furthest;
    for (const Thing& thing : level.things) {
        const Vec2 size = thing.box().size();
        if (thing.isStart || !thing.figure.closed ||
            std::min(size.x, size.y) > doorwayTiles * thing.source.tileSide())
            continue;
        for (const Segment& side : thing.figure.sides())
            tree.forEachNear(side, level.body, [&](std::size_t i) {
                level.spend(1);
                const Segment gap = shortestBetween(steps[i], side);
                const std::pair place(i, length(gap.from - steps[i].from));
                if (lengthOf(gap) <= level.body && place >= furthest)
                    std::tie(furthest, last) = std::pair(place, thing.source.blame());
            });
    }
    return last;
}

Finding escapeOf(const Level& level, const Source& start, std::vector<std::vector<Vec2>> legs) {
    Vec2 point = legs.back().back();
    std::string message = fmt::format("lets a body {} px wide walk off {} at {}", numberText(2 * level.body),
                                      start.object ? "the map" : "it", pointText(point));
    if (!start.object)
        message += ", from a door's landing at " + pointText(legs.front().front());
    if (legs.size() > 1)
        message += ", after a teleport to " + pointText(legs.back().front());
    std::optional<double> width;
    if (const auto narrows = narrowestOf(level, legs)) {
        point = middleOf(narrows->across);
        width = rounded(lengthOf(narrows->across));
        const Source &one = level.sourceAt(*narrows->one, point),
                     &other = level.sourceAt(*narrows->other, point);
        message += fmt::format("; the way is narrowest, {} px, {}", numberText(*width),
                               &one == &other ? "in " + one.label()
                                              : fmt::format("between {} and {}", one.label(), other.label()));
    }
    const std::optional<Blame> passed = lastPassedOn(level, legs.back());
    if (passed)
        message += "; it passes " + passed->label;
    return {Kind::escape, start.blame(), point, message, {}, Escape{std::move(legs), width, passed}};
}

/// The ways out that are meant: doors to other maps, exits, and things that accept an escape.
std::vector<Figure> plugsOf(const Level& level, const Ways& ways) {
    std::vector<const Thing*> things = ways.leaving;
    for (const Thing& thing : level.things)
        if ((thing.source.accepts(Kind::escape) || thing.source.matches(level.options.exits)) &&
            !thing.isStart)
            things.push_back(&thing);
    std::vector<Figure> plugs;
    for (const Thing* thing : things) {
        // A point stands for the tile round it.
        const std::array tile = thing->box().grown(thing->source.tileSide() / 2.0).corners();
        plugs.push_back(thing->figure.points.size() > 1 ? thing->figure
                                                        : Figure{{tile.begin(), tile.end()}, true});
    }
    return plugs;
}

/// How well each part of a floor suits a body that steps out of a doorway; the lowest is best. A door leads
/// out of a closed place, so that is the side to take, unless it is a nook.
std::vector<int> ranksOfParts(const Level& level, const Region& region, const std::vector<Stretch>& exits) {
    std::vector<double> areas(region.trapezoids().size());
    for (std::size_t i = 0; i < areas.size(); ++i) {
        const auto& [top, bottom] = region.trapezoids()[i];
        areas[region.partOf(i)] += (top.to.x - top.from.x) * (middleOf(bottom).y - middleOf(top).y);
    }
    std::vector<int> ranks(areas.size());
    for (const Stretch& exit : exits)
        ranks[region.partOf(exit.trapezoid)] = 1;
    for (std::size_t i = 0; i < areas.size(); ++i)
        if (areas[i] <= nookTiles * double(level.maps.front().tileSize.area()))
            ranks[i] = 2;
    return ranks;
}

std::optional<Spot> stepOut(const Level& level, const Region& region, const std::vector<int>& ranks,
                            Vec2 from, double doorSize) {
    if (const auto spot = region.locate(from))
        return spot;
    const auto rank = [&](const Spot& spot) {
        return std::pair(ranks[region.partOf(spot.trapezoid)], length(spot.point - from));
    };
    std::optional<Spot> best;
    region.forEachSpotNear({{from}}, doorSize + 2 * level.body, [&](const Spot& spot, Vec2) {
        if ((!best || rank(spot) < rank(*best)) && level.isClear({from, spot.point}))
            best = spot;
    });
    return best;
}

} // namespace

void findEscapes(const Level& level, const Tour& free, const Ways& ways, Findings& findings) {
    std::vector<Stretch> exits = free.floor().exits();
    if (std::none_of(exits.begin(), exits.end(),
                     [&](const Stretch& exit) { return free.entryOf(exit.trapezoid); }) ||
        std::any_of(level.things.begin(), level.things.end(),
                    [](const Thing& thing) { return thing.isStart && thing.source.accepts(Kind::escape); }))
        return;
    const std::vector<Figure> plugs = plugsOf(level, ways);
    std::optional<Floor> plugged;
    const Floor& floor = plugs.empty() ? free.floor() : plugged.emplace(level, plugs);
    if (plugged)
        exits = floor.exits();
    const std::vector<int> ranks = plugged ? ranksOfParts(level, floor.region(), exits) : std::vector<int>();

    Tour tour(floor, ways.jumps);
    for (const auto& [figure, source] : ways.origins) {
        auto spot = free.floor().landing(figure);
        if (spot && plugged) {
            double doorSize = 0;
            level.spend(std::ssize(plugs));
            for (const Figure& plug : plugs)
                if (const Box box = Box::around(plug.points); box.grown(level.body).contains(spot->point))
                    doorSize = std::max(doorSize, length(box.size()));
            spot = stepOut(level, floor.region(), ranks, spot->point, doorSize);
        }
        if (spot && !source->accepts(Kind::escape))
            tour.startAt(*spot, source);
    }
    std::map<std::size_t, std::vector<Stretch>> exitsByPart;
    for (const Stretch& exit : exits)
        if (const Tour::Entry* entry = tour.entryOf(exit.trapezoid))
            exitsByPart[entry->landing.trapezoid].push_back(exit);
    Router router(floor.region());
    for (const auto& [trapezoid, goals] : exitsByPart) {
        const Tour::Entry* entry = tour.entryOf(trapezoid);
        findings.push_back(escapeOf(level, *entry->start, tour.legsTo(entry, goals, router)));
    }
}

} // namespace cellbake::lint
