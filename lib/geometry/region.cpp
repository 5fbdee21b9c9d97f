#include "geometry/region.hpp"

#include "geometry/fill.hpp"

#include <numeric>
#include <utility>

namespace cellbake {
namespace {

constexpr double roundingError = 1e-5;

} // namespace

Region::Region(std::vector<Edge> edges, StepCounter spend, Workers& workers) : spend_(std::move(spend)) {
    std::vector<Strip> strips = stripsOf(std::move(edges));
    workers.forEach(strips.size(), [&](std::size_t i) {
        strips[i].edges = areaBorders(strips[i].edges, FillRule::positive,
                                      [&](std::int64_t crossings) { spend_(crossings * stepsPerCrossing); });
    });
    trapezoids_ = trapezoidsOf(strips);
    numberParts();
    forEachStretch([&](const Stretch& stretch) { bounds_.add(stretch.segment.bounds()); });

    strips_ = std::vector<IndexedStrip>(strips.size());
    for (std::size_t i = 0; i < strips.size(); ++i) {
        strips_[i].left = Fixed{strips[i].left, 0}.pixels().x;
        strips_[i].right = Fixed{strips[i].right, 0}.pixels().x;
        strips_[i].first = i == 0 ? Trapezoids::StripEnd() : strips_[i - 1].end;
        strips_[i].end = trapezoids_.stripEnds[i];
    }
}

const SegmentTree& Region::treeOf(const IndexedStrip& strip) const {
    std::call_once(strip.hasTree, [&] {
        std::vector<Segment> segments(strip.end.border - strip.first.border);
        for (std::size_t i = 0; i < segments.size(); ++i)
            segments[i] = trapezoids_.stretch(strip.first.border + i).segment;
        strip.tree.emplace(segments);
    });
    return *strip.tree;
}

void Region::numberParts() {
    // A union-find, in which each trapezoid points to an earlier one of its part.
    parts_.resize(trapezoids().size());
    std::iota(parts_.begin(), parts_.end(), 0);
    const auto firstOf = [&](std::uint32_t item) {
        while (parts_[item] != item)
            item = parts_[item] = parts_[parts_[item]];
        return item;
    };
    for (const Opening& opening : openings()) {
        const auto [first, second] = std::minmax({firstOf(opening.west), firstOf(opening.east)});
        parts_[second] = first;
    }
    for (std::uint32_t& part : parts_)
        part = parts_[part];
}

template <class Visit>
void Region::forEachStretchNear(const Segment& segment, double reach, const Visit& visit) const {
    const Box box = segment.bounds().grown(reach);
    auto strip = std::partition_point(strips_.begin(), strips_.end(),
                                      [&](const IndexedStrip& one) { return one.right < box.min.x; });
    for (; strip != strips_.end() && strip->left <= box.max.x; ++strip)
        treeOf(*strip).forEachNear(
            segment, reach, [&](std::size_t i) { visit(trapezoids_.stretch(strip->first.border + i)); });
}

std::optional<Spot> Region::locate(Vec2 point) const {
    if (!bounds_.contains(point))
        return std::nullopt;
    // If a trapezoid holds the point, its top is the first border straight above.
    for (double height = 16;; height *= 4) {
        std::optional<Spot> found;
        bool isSettled = point.y - height < bounds_.min.y;
        forEachStretchNear({point, point - Vec2{0, height}}, roundingError, [&](const Stretch& stretch) {
            const Trapezoid& trapezoid = trapezoids()[stretch.trapezoid];
            if (point.x < trapezoid.top.from.x || point.x > trapezoid.top.to.x)
                return;
            const double bottom = heightAt(trapezoid.bottom, point.x);
            if (heightAt(trapezoid.top, point.x) <= point.y && point.y <= bottom)
                found = {point, stretch.trapezoid};
            isSettled |= point.y - height < bottom && bottom < point.y;
        });
        if (found || isSettled)
            return found;
    }
}

std::vector<Stretch> Region::column(double x) const {
    std::vector<Stretch> cuts;
    const auto strip = std::partition_point(strips_.begin(), strips_.end(),
                                            [&](const IndexedStrip& one) { return one.right <= x; });
    if (strip == strips_.end())
        return cuts;
    for (std::size_t i = strip->first.trapezoids;
         i < strip->end.trapezoids && trapezoids()[i].top.from.x <= x; ++i)
        if (const auto& [top, bottom] = trapezoids()[i]; x < top.to.x)
            cuts.push_back({{{x, heightAt(top, x)}, {x, heightAt(bottom, x)}}, i});
    std::sort(cuts.begin(), cuts.end(), [](const Stretch& a, const Stretch& b) {
        return std::tie(a.segment.to.y, a.trapezoid) < std::tie(b.segment.to.y, b.trapezoid);
    });
    return cuts;
}

void Region::forEachSpotNear(const Figure& figure, double reach,
                             const std::function<void(const Spot&, Vec2)>& visit) const {
    std::int64_t steps = 0;
    if (const auto spot = locate(figure.points.front()))
        visit(*spot, spot->point);
    for (const Segment& side : figure.sides()) {
        forEachStretchNear(side, reach, [&](const Stretch& stretch) {
            ++steps;
            if (const Segment way = shortestBetween(stretch.segment, side); lengthOf(way) <= reach)
                visit({way.from, stretch.trapezoid}, way.to);
        });
        spend_(std::exchange(steps, 0));
    }
    if (!figure.closed)
        return;
    // A part that lies wholly inside the figure. One trapezoid of each part stands for it.
    const Box box = Box::around(figure.points);
    const Vec2 half = box.size() * 0.5, along = half.x > half.y ? Vec2{half.x, 0} : Vec2{0, half.y};
    forEachStretchNear({box.centre() - along, box.centre() + along}, std::min(half.x, half.y),
                       [&](const Stretch& stretch) {
                           const auto& [segment, trapezoid] = stretch;
                           const bool standsForPart = partOf(trapezoid) == trapezoid;
                           steps += standsForPart ? std::ssize(figure.points) : 1;
                           if (standsForPart && figure.encloses(segment.from))
                               visit({segment.from, trapezoid}, segment.from);
                       });
    spend_(steps);
}

} // namespace cellbake
