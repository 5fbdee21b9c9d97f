#include "geometry/coverage.hpp"

namespace cellbake {
namespace {

/// Narrows `range` to the t for which `start + t * rate` lies from `low` to `high`.
void narrow(std::pair<double, double>& range, double start, double rate, double low, double high) {
    if (rate == 0) {
        range.second = start < low || start > high ? -1 : range.second;
        return;
    }
    const double a = (low - start) / rate, b = (high - start) / rate;
    range = {std::max(range.first, std::min(a, b)), std::min(range.second, std::max(a, b))};
}

} // namespace

void appendSegments(std::vector<Segment>& segments, const Contour& contour) {
    for (std::size_t i = 0; i < contour.edgeCount(); ++i)
        segments.push_back({contour.points[i].pixels(), contour.edgeEnd(i).pixels()});
}

Coverage::Coverage(std::vector<Segment> segments) : segments_(std::move(segments)), tree_(segments_) {}

std::vector<Segment> Coverage::uncovered(const Segment& segment, double reach, Heading heading) const {
    const Vec2 span = segment.to - segment.from;
    std::vector<std::pair<double, double>> covered;
    tree_.forEachNear(segment, reach, [&](std::size_t index) {
        const Segment& other = segments_[index];
        if (const double agreement = dot(span, other.to - other.from);
            (heading == Heading::same && agreement < 0) || (heading == Heading::opposite && agreement > 0))
            return;
        const double size = length(other.to - other.from);
        const Vec2 along = size > 0 ? (other.to - other.from) * (1 / size) : Vec2{1, 0},
                   start = segment.from - other.from;
        std::pair range{0.0, 1.0};
        narrow(range, dot(along, start), dot(along, span), -reach, size + reach);
        narrow(range, cross(along, start), cross(along, span), -reach, reach);
        if (range.first <= range.second)
            covered.push_back(range);
    });
    std::sort(covered.begin(), covered.end());
    covered.emplace_back(1, 1);
    std::vector<Segment> gaps;
    double reached = 0;
    for (const auto& [first, last] : covered) {
        if (first > reached)
            gaps.push_back({segment.from + span * reached, segment.from + span * first});
        reached = std::max(reached, last);
    }
    return gaps;
}

std::int64_t Coverage::neighbourCount(const Segment& segment, double reach) const {
    std::int64_t count = 0;
    tree_.forEachNear(segment, reach, [&](std::size_t) { ++count; });
    return count;
}

} // namespace cellbake
