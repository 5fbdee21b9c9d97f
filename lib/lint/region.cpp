#include "lint/region.hpp"

#include <numeric>
#include <set>
#include <utility>

namespace cellbake::lint {
namespace {

constexpr std::size_t none = -1;

/// In px. Trapezoids that share less of a side meet only at a corner.
constexpr double leastOpening = 1e-5;

double heightAt(const Segment& line, double x) {
    const auto [from, to] = line;
    return x == to.x ? to.y : from.y + (to.y - from.y) * ((x - from.x) / (to.x - from.x));
}

/// An upright stretch at the sweep line, and the trapezoid that it is a side of.
struct Side {
    double top, bottom;
    std::size_t trapezoid = none;

    auto operator<=>(const Side&) const = default;
};

/// Both lists are sorted. Calls `visit` with each pair that overlaps, and the top and bottom of the overlap.
template <class Visit>
void forEachOverlap(const std::vector<Side>& first, const std::vector<Side>& second, const Visit& visit) {
    for (auto a = first.begin(), b = second.begin(); a != first.end() && b != second.end();) {
        if (const double top = std::max(a->top, b->top), bottom = std::min(a->bottom, b->bottom);
            bottom - top > leastOpening)
            visit(*a, *b, top, bottom);
        ++(a->bottom < b->bottom ? a : b);
    }
}

/// Sweeps from left to right. The edges that the line cuts are by turns a top and a bottom of the area, and
/// each such pair bounds one trapezoid, until either gets another partner.
class Sweep {
public:
    Sweep(const std::vector<Edge>& borders, std::vector<Trapezoid>& trapezoids, std::vector<Stretch>& border)
        : trapezoids_(trapezoids), border_(border) {
        for (const auto& [from, to] : borders) {
            if (from.x == to.x)
                uprights_.push_back({from, to});
            else
                slopes_.push_back({from.x < to.x ? Edge{from, to} : Edge{to, from}, from.x < to.x});
        }
        std::sort(uprights_.begin(), uprights_.end());
        std::sort(slopes_.begin(), slopes_.end(),
                  [](const Slope& a, const Slope& b) { return a.edge < b.edge; });
    }

    void run() {
        std::vector<std::size_t> byEnd(slopes_.size());
        std::iota(byEnd.begin(), byEnd.end(), 0);
        std::stable_sort(byEnd.begin(), byEnd.end(), [&](std::size_t a, std::size_t b) {
            return slopes_[a].edge.to.x < slopes_[b].edge.to.x;
        });
        std::size_t starting = 0;
        for (auto ending = byEnd.begin(); ending != byEnd.end();) {
            x_ = slopes_[*ending].edge.to.x;
            if (starting < slopes_.size())
                x_ = std::min(x_, slopes_[starting].edge.from.x);
            for (; ending != byEnd.end() && slopes_[*ending].edge.to.x == x_; ++ending) {
                close(*ending);
                cut_.erase(slopes_[*ending].place);
            }
            for (; starting < slopes_.size() && slopes_[starting].edge.from.x == x_; ++starting) {
                slopes_[starting].place = cut_.insert(&slopes_[starting]).first;
                single_.push_back(starting);
            }
            pairUp();
            connect();
        }
    }

private:
    struct Slope;
    struct IsAbove {
        bool operator()(const Slope* a, const Slope* b) const { return liesAbove(a->edge, b->edge); }
    };
    using Cut = std::set<const Slope*, IsAbove>;

    /// An edge that is not upright, from left to right.
    struct Slope {
        Edge edge;
        bool isTop = false;
        Cut::iterator place{};
        std::size_t partner = none, trapezoid = none;
    };

    double sweepX() const { return Fixed{x_, 0}.pixels().x; }

    Vec2 pointOf(std::size_t slope) const {
        const Edge& edge = slopes_[slope].edge;
        return {sweepX(), heightAt({edge.from.pixels(), edge.to.pixels()}, sweepX())};
    }

    std::pair<std::size_t, std::size_t> topAndBottom(std::size_t a, std::size_t b) const {
        return slopes_[a].isTop ? std::pair(a, b) : std::pair(b, a);
    }

    void close(std::size_t slope) {
        if (slopes_[slope].partner == none)
            return;
        const auto [top, bottom] = topAndBottom(slope, slopes_[slope].partner);
        const std::size_t index = slopes_[slope].trapezoid;
        Trapezoid& trapezoid = trapezoids_[index];
        trapezoid.top.to = pointOf(top);
        trapezoid.bottom.to = pointOf(bottom);
        border_.push_back({trapezoid.top, index});
        border_.push_back({trapezoid.bottom, index});
        closed_.push_back({trapezoid.top.to.y, trapezoid.bottom.to.y, index});
        for (const std::size_t each : {top, bottom}) {
            slopes_[each].partner = none;
            single_.push_back(each);
        }
    }

    void pairUp() {
        while (!single_.empty()) {
            const std::size_t index = single_.back();
            single_.pop_back();
            const Slope& slope = slopes_[index];
            if (slope.partner != none || slope.edge.to.x == x_)
                continue;
            const auto partner = std::size_t(*std::next(slope.place, slope.isTop ? 1 : -1) - slopes_.data());
            close(partner);
            const auto [top, bottom] = topAndBottom(index, partner);
            slopes_[top].partner = bottom;
            slopes_[bottom].partner = top;
            slopes_[top].trapezoid = slopes_[bottom].trapezoid = trapezoids_.size();
            opened_.push_back({pointOf(top).y, pointOf(bottom).y, trapezoids_.size()});
            trapezoids_.push_back({{pointOf(top), {}}, {pointOf(bottom), {}}});
        }
    }

    void connect() {
        const double x = sweepX();
        std::sort(closed_.begin(), closed_.end());
        std::sort(opened_.begin(), opened_.end());
        forEachOverlap(closed_, opened_, [&](const Side& west, const Side& east, double top, double bottom) {
            trapezoids_[west.trapezoid].openings.push_back({{x, top}, {x, bottom}, east.trapezoid});
            trapezoids_[east.trapezoid].openings.push_back({{x, bottom}, {x, top}, west.trapezoid});
        });

        std::vector<Side> uprights;
        for (; nextUpright_ < uprights_.size() && uprights_[nextUpright_].from.x <= x_; ++nextUpright_) {
            const auto [from, to] = uprights_[nextUpright_];
            uprights.push_back({std::min(from, to).pixels().y, std::max(from, to).pixels().y});
        }
        std::sort(uprights.begin(), uprights.end());
        for (std::vector<Side>* sides : {&closed_, &opened_}) {
            forEachOverlap(*sides, uprights, [&](const Side& side, const Side&, double top, double bottom) {
                border_.push_back({{{x, top}, {x, bottom}}, side.trapezoid});
            });
            sides->clear();
        }
    }

    std::vector<Trapezoid>& trapezoids_;
    std::vector<Stretch>& border_;
    std::vector<Slope> slopes_;
    std::vector<Edge> uprights_;
    std::size_t nextUpright_ = 0;
    std::int64_t x_ = 0;
    Cut cut_;
    std::vector<std::size_t> single_; ///< Slopes that may need a partner.
    std::vector<Side> closed_, opened_;
};

/// Ordinary walls cross less often than once in two edges. Any more is a heap of shapes, which slows every
/// later check too, so each further crossing is charged for that work in advance.
CrossingCounter chargingForHeaps(Effort& effort, std::int64_t edgeCount) {
    constexpr std::int64_t stepsInHeap = 5000;
    return [&effort, ordinaryLeft = edgeCount / 2](std::int64_t crossings) mutable {
        const std::int64_t ordinary = std::min(crossings, ordinaryLeft);
        ordinaryLeft -= ordinary;
        effort.spend(ordinary * neighboursPerCrossing + (crossings - ordinary) * stepsInHeap);
    };
}

} // namespace

Region::Region(const std::vector<Edge>& edges, Effort& effort) : effort_(effort) {
    const CrossingCounter count = chargingForHeaps(effort, std::ssize(edges));
    Sweep(areaBorders(edges, FillRule::positive, count), trapezoids_, border_).run();
    numberParts();
    std::vector<Segment> segments;
    segments.reserve(border_.size());
    for (const Stretch& stretch : border_)
        bounds_.add(segments.emplace_back(stretch.segment).bounds());
    tree_ = SegmentTree(segments);
}

void Region::numberParts() {
    std::vector<bool> seen(trapezoids_.size());
    for (std::size_t first = 0; first < trapezoids_.size(); ++first) {
        if (seen[first])
            continue;
        seen[first] = true;
        for (std::vector<std::size_t> due{first}; !due.empty();) {
            Trapezoid& trapezoid = trapezoids_[due.back()];
            due.pop_back();
            trapezoid.part = first;
            for (const Opening& opening : trapezoid.openings) {
                if (!seen[opening.neighbour])
                    due.push_back(opening.neighbour);
                seen[opening.neighbour] = true;
            }
        }
    }
}

std::optional<Spot> Region::locate(Vec2 point) const {
    if (!bounds_.contains(point))
        return std::nullopt;
    // If a trapezoid holds the point, its top is the first border straight above.
    for (double height = 16;; height *= 4) {
        std::optional<Spot> found;
        bool isSettled = point.y - height < bounds_.min.y;
        tree_.forEachNear({point, point - Vec2{0, height}}, leastOpening, [&](std::size_t i) {
            const Trapezoid& trapezoid = trapezoids_[border_[i].trapezoid];
            if (point.x < trapezoid.top.from.x || point.x > trapezoid.top.to.x)
                return;
            const double bottom = heightAt(trapezoid.bottom, point.x);
            if (heightAt(trapezoid.top, point.x) <= point.y && point.y <= bottom)
                found = {point, border_[i].trapezoid};
            isSettled |= point.y - height < bottom && bottom < point.y;
        });
        if (found || isSettled)
            return found;
    }
}

bool Region::hasBorderWithin(double reach, Vec2 point) const {
    bool found = false;
    tree_.forEachNear({point, point}, reach,
                      [&](std::size_t i) { found |= distance(border_[i].segment, point) <= reach; });
    return found;
}

void Region::forEachSpotNear(const Figure& figure, double reach,
                             const std::function<void(const Spot&, Vec2)>& visit) const {
    std::int64_t steps = 0;
    if (const auto spot = locate(figure.points.front()))
        visit(*spot, spot->point);
    for (const Segment& side : figure.sides()) {
        tree_.forEachNear(side, reach, [&](std::size_t i) {
            ++steps;
            if (const Segment way = shortestBetween(border_[i].segment, side); lengthOf(way) <= reach)
                visit({way.from, border_[i].trapezoid}, way.to);
        });
        effort_.spend(std::exchange(steps, 0));
    }
    if (!figure.closed)
        return;
    // A part that lies wholly inside the figure. One trapezoid of each part stands for it.
    const Box box = Box::around(figure.points);
    const Vec2 half = box.size() * 0.5, along = half.x > half.y ? Vec2{half.x, 0} : Vec2{0, half.y};
    tree_.forEachNear({box.centre() - along, box.centre() + along}, std::min(half.x, half.y),
                      [&](std::size_t i) {
                          const auto& [segment, trapezoid] = border_[i];
                          const bool standsForPart = trapezoids_[trapezoid].part == trapezoid;
                          steps += standsForPart ? std::ssize(figure.points) : 1;
                          if (standsForPart && figure.encloses(segment.from))
                              visit({segment.from, trapezoid}, segment.from);
                      });
    effort_.spend(steps);
}

} // namespace cellbake::lint
