#include "geometry/trapezoids.hpp"

#include "geometry/fill.hpp"

#include <numeric>
#include <set>

namespace cellbake {
namespace {

constexpr std::size_t edgesPerStrip = 8192;

/// The part of `strip` from `left` to `right`.
Strip clipped(const Strip& strip, std::int64_t left, std::int64_t right) {
    Strip part{left, right, {}};
    for (const Edge& edge : strip.edges) {
        if (std::max(edge.from.x, edge.to.x) <= left || std::min(edge.from.x, edge.to.x) >= right)
            continue;
        const auto within = [&](Fixed end) {
            const std::int64_t x = std::clamp(end.x, left, right);
            if (x == end.x)
                return end;
            // From the left end, so that an edge and its reverse are cut at the same point.
            const auto [first, last] = std::minmax(edge.from, edge.to);
            const Vec2 span = (last - first).units();
            return Fixed{x, first.y + std::llround(span.y * (double(x - first.x) / span.x))};
        };
        part.edges.push_back({within(edge.from), within(edge.to)});
    }
    return part;
}

void addHalved(std::vector<Strip>& strips, Strip strip) {
    const std::int64_t middle = std::midpoint(strip.left, strip.right);
    const auto isCut = [&](const Edge& edge) { return (edge.from.x < middle) != (edge.to.x < middle); };
    // Cutting many long edges would make more work than it saves.
    if (strip.edges.size() <= edgesPerStrip || middle == strip.left ||
        std::count_if(strip.edges.begin(), strip.edges.end(), isCut) > std::ssize(strip.edges) / 8) {
        strips.push_back(std::move(strip));
        return;
    }
    Strip left = clipped(strip, strip.left, middle), right = clipped(strip, middle, strip.right);
    strip = {};
    addHalved(strips, std::move(left));
    addHalved(strips, std::move(right));
}

constexpr std::size_t none = -1;

/// In px. Trapezoids that share less of a side meet only at a corner.
constexpr double leastOpening = 1e-5;

/// An upright stretch at the sweep line, and the trapezoid that it is a side of.
struct Side {
    double top, bottom;
    std::size_t trapezoid = none;

    auto operator<=>(const Side&) const = default;
};

/// Sweeps from left to right. The edges that the line cuts are by turns a top and a bottom of the area, and
/// each such pair bounds one trapezoid, until either gets another partner.
class Sweep {
public:
    explicit Sweep(Trapezoids& found) : found_(found) {}

    void cross(const Strip& strip) {
        slopes_.clear();
        for (const auto& [from, to] : strip.edges)
            if (from.x != to.x)
                slopes_.push_back({from.x < to.x ? Edge{from, to} : Edge{to, from}, from.x < to.x});
        std::sort(slopes_.begin(), slopes_.end(),
                  [](const Slope& a, const Slope& b) { return a.edge < b.edge; });
        std::vector<std::size_t> byEnd(slopes_.size());
        std::iota(byEnd.begin(), byEnd.end(), 0);
        std::stable_sort(byEnd.begin(), byEnd.end(), [&](std::size_t a, std::size_t b) {
            return slopes_[a].edge.to.x < slopes_[b].edge.to.x;
        });
        std::size_t starting = 0;
        for (auto ending = byEnd.begin(); ending != byEnd.end();) {
            const std::int64_t nextEnd = slopes_[*ending].edge.to.x;
            moveTo(starting < slopes_.size() ? std::min(nextEnd, slopes_[starting].edge.from.x) : nextEnd);
            for (; ending != byEnd.end() && slopes_[*ending].edge.to.x == x_; ++ending) {
                close(*ending);
                cut_.erase(slopes_[*ending].place);
            }
            for (; starting < slopes_.size() && slopes_[starting].edge.from.x == x_; ++starting) {
                slopes_[starting].place = cut_.insert(&slopes_[starting]).first;
                single_.push_back(starting);
            }
            pairUp();
        }
        moveTo(strip.right);
        found_.stripEnds.push_back({found_.all.size(), found_.border.size()});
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
        Trapezoid& trapezoid = found_.all[index];
        trapezoid.top.to = pointOf(top);
        trapezoid.bottom.to = pointOf(bottom);
        found_.border.push_back({std::uint32_t(index), Trapezoids::BorderPiece::top});
        found_.border.push_back({std::uint32_t(index), Trapezoids::BorderPiece::bottom});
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
            slopes_[top].trapezoid = slopes_[bottom].trapezoid = found_.all.size();
            opened_.push_back({pointOf(top).y, pointOf(bottom).y, found_.all.size()});
            found_.all.push_back({{pointOf(top), {}}, {pointOf(bottom), {}}});
        }
    }

    /// Before the line moves on, the sides that end and begin at it are matched. What two share is an
    /// opening, and the rest is border.
    void moveTo(std::int64_t x) {
        if (x == x_)
            return;
        std::sort(closed_.begin(), closed_.end());
        std::sort(opened_.begin(), opened_.end());
        auto west = closed_.begin(), east = opened_.begin();
        while (west != closed_.end() && east != opened_.end()) {
            if (const double top = std::max(west->top, east->top),
                bottom = std::min(west->bottom, east->bottom);
                bottom - top > leastOpening) {
                found_.openings.push_back({std::uint32_t(west->trapezoid), std::uint32_t(east->trapezoid)});
                addBorder(*west, top);
                addBorder(*east, top);
                west->top = east->top = bottom;
            }
            ++(west->bottom < east->bottom ? west : east);
        }
        for (std::vector<Side>* sides : {&closed_, &opened_}) {
            for (const Side& side : *sides)
                addBorder(side, side.bottom);
            sides->clear();
        }
        x_ = x;
    }

    void addBorder(const Side& side, double bottom) {
        if (bottom - side.top <= leastOpening)
            return;
        found_.border.push_back({std::uint32_t(side.trapezoid), std::uint32_t(found_.uprights.size())});
        found_.uprights.push_back({{sweepX(), side.top}, {sweepX(), bottom}});
    }

    Trapezoids& found_;
    std::vector<Slope> slopes_; ///< Of the current strip.
    std::int64_t x_ = 0;
    Cut cut_;
    std::vector<std::size_t> single_; ///< Slopes that may need a partner.
    std::vector<Side> closed_, opened_;
};

} // namespace

std::vector<Strip> stripsOf(std::vector<Edge> edges) {
    Strip whole;
    for (const Edge& edge : edges) {
        whole.left = std::min({whole.left, edge.from.x - 1, edge.to.x - 1});
        whole.right = std::max({whole.right, edge.from.x + 1, edge.to.x + 1});
    }
    whole.edges = std::move(edges);
    std::vector<Strip> strips;
    addHalved(strips, std::move(whole));
    return strips;
}

double heightAt(const Segment& line, double x) {
    const auto [from, to] = line;
    return x == to.x ? to.y : from.y + (to.y - from.y) * ((x - from.x) / (to.x - from.x));
}

Stretch Trapezoids::stretch(std::size_t index) const {
    const auto [trapezoid, side] = border[index];
    if (side == BorderPiece::top || side == BorderPiece::bottom)
        return {side == BorderPiece::top ? all[trapezoid].top : all[trapezoid].bottom, trapezoid};
    return {uprights[side], trapezoid};
}

Segment Trapezoids::lineOf(Opening opening) const {
    const Trapezoid &west = all[opening.west], &east = all[opening.east];
    const double x = west.top.to.x;
    return {{x, std::max(west.top.to.y, east.top.from.y)},
            {x, std::min(west.bottom.to.y, east.bottom.from.y)}};
}

Trapezoids trapezoidsOf(std::vector<Strip>& strips) {
    std::size_t edgeCount = 0;
    for (const Strip& strip : strips)
        edgeCount += strip.edges.size();
    // About what they come to.
    Trapezoids found;
    found.openings.reserve(edgeCount * 3 / 2);
    found.border.reserve(edgeCount * 3);
    Sweep sweep(found);
    for (Strip& strip : strips) {
        sweep.cross(strip);
        strip.edges = std::vector<Edge>();
    }
    return found;
}

} // namespace cellbake
