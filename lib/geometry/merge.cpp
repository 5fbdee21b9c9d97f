// The solids of tiles fall into clumps. Most clumps are small and repeat, and such a one is merged only once.
#include "core/hash.hpp"
#include "geometry/clumps.hpp"
#include "geometry/solids.hpp"

#include <optional>
#include <unordered_map>

namespace cellbake {
namespace {

/// Larger clumps seldom repeat.
constexpr std::size_t mostRememberedSolids = 16;

std::optional<Edge> uprightRectangle(const Contour& contour) {
    if (!contour.closed || contour.points.size() != 4)
        return std::nullopt;
    const auto [low, high] = std::minmax_element(contour.points.begin(), contour.points.end());
    const Fixed size = *high - *low;
    const bool isUpright =
        std::all_of(contour.points.begin(), contour.points.end(), [&, low = *low, high = *high](Fixed point) {
            return (point.x == low.x || point.x == high.x) && (point.y == low.y || point.y == high.y);
        });
    return isUpright && size.y > 0 && contour.area() > 0 ? std::optional(Edge{*low, *high}) : std::nullopt;
}

/// Closed contours, each with its box. A row of rectangles is a box without a contour.
class TileSolids {
public:
    void addRectangle(Fixed low, Fixed high) {
        placed_.push_back({nullptr, low});
        boxes_.push_back({low, high, true});
    }

    void add(const PlacedContour& solid) {
        const auto [entry, isNew] = ownBoxes_.try_emplace(solid.contour);
        ClumpBox& box = entry->second;
        if (isNew) {
            box.low = box.high = solid.contour->points.front();
            for (const Fixed point : solid.contour->points) {
                box.low = {std::min(box.low.x, point.x), std::min(box.low.y, point.y)};
                box.high = {std::max(box.high.x, point.x), std::max(box.high.y, point.y)};
            }
            hasHoles_ = hasHoles_ || solid.contour->area() < 0;
        }
        placed_.push_back(solid);
        boxes_.push_back({box.low + solid.shift, box.high + solid.shift});
    }

    /// Sorted, so that the order does not depend on how the solids fell into clumps.
    std::vector<Contour> united(const CrossingCounter& count) {
        // A rectangle may be the rim round a hole.
        if (hasHoles_)
            for (ClumpBox& box : boxes_)
                box.isFull = false;
        const std::vector<ClumpMember> members = clumpsOf(boxes_);
        std::vector<Contour> loops;
        for (auto first = members.begin(), last = first; first != members.end(); first = last) {
            last = std::find_if(first, members.end(),
                                [&](ClumpMember one) { return one.clump != first->clump; });
            const Clump clump(first, last);
            for (Contour& loop :
                 clump.size() <= mostRememberedSolids ? recalled(clump, count) : fromCorner(clump, count)) {
                for (Fixed& point : loop.points)
                    point = point + cornerOf(clump);
                loops.push_back(std::move(loop));
            }
        }
        std::ranges::sort(loops, {}, &Contour::points);
        return loops;
    }

private:
    using Clump = std::span<const ClumpMember>;

    struct Merged {
        std::vector<Contour> loops;
        std::int64_t crossings = 0;
    };

    Fixed cornerOf(Clump clump) const { return boxes_[clump.front().box].low; }

    /// The loops of a clump, measured from its corner.
    std::vector<Contour> fromCorner(Clump clump, const CrossingCounter& count) const {
        std::vector<Edge> edges;
        for (const ClumpMember member : clump) {
            const auto& [contour, shift] = placed_[member.box];
            const Fixed size = boxes_[member.box].high - boxes_[member.box].low;
            if (contour)
                appendEdges(edges, *contour, shift - cornerOf(clump));
            else
                appendEdges(edges, {{{}, {size.x, 0}, size, {0, size.y}}, true}, shift - cornerOf(clump));
        }
        return filledArea(edges, FillRule::positive, count);
    }

    std::vector<Contour> recalled(Clump clump, const CrossingCounter& count) {
        Hasher key;
        for (const ClumpMember member : clump)
            key.add(std::uintptr_t(placed_[member.box].contour), boxes_[member.box].low - cornerOf(clump),
                    boxes_[member.box].high - cornerOf(clump));
        const auto [entry, isNew] = known_.try_emplace(key.value());
        Merged& merged = entry->second;
        // Each copy counts toward the limit, since each adds as many points to the result.
        const auto pass = [&](std::int64_t crossings) { count ? count(crossings) : void(); };
        if (isNew)
            merged.loops = fromCorner(clump, [&](std::int64_t crossings) {
                merged.crossings += crossings;
                pass(crossings);
            });
        else
            pass(merged.crossings);
        return merged.loops;
    }

    std::vector<PlacedContour> placed_;
    std::vector<ClumpBox> boxes_;
    bool hasHoles_ = false;
    std::unordered_map<const Contour*, ClumpBox> ownBoxes_;
    std::unordered_map<Hash, Merged> known_;
};

} // namespace

bool continuesRow(const PlacedContour& last, const PlacedContour& next) {
    if (next.contour != last.contour || next.shift.y != last.shift.y)
        return false;
    const auto rectangle = uprightRectangle(*last.contour);
    return rectangle && next.shift.x - last.shift.x == rectangle->to.x - rectangle->from.x;
}

std::vector<Contour> mergedContours(const std::vector<PlacedContour>& placed, const CrossingCounter& count) {
    TileSolids solids;
    std::vector<Edge> lineEdges;
    for (std::size_t i = 0; i < placed.size(); ++i) {
        const auto& [contour, shift] = placed[i];
        if (const auto rectangle = uprightRectangle(*contour)) {
            while (i + 1 < placed.size() && continuesRow(placed[i], placed[i + 1]))
                ++i;
            solids.addRectangle(rectangle->from + shift, rectangle->to + placed[i].shift);
        } else if (contour->closed) {
            solids.add(placed[i]);
        } else {
            appendEdges(lineEdges, *contour, shift);
        }
    }
    std::vector<Contour> contours = solids.united(count);
    const auto solidCount = std::ssize(contours);
    // A line drawn all the way round a solid adds nothing.
    for (Contour& line : joinedLines(lineEdges))
        if (!line.closed || !std::ranges::binary_search(contours.begin(), contours.begin() + solidCount,
                                                        line.points, {}, &Contour::points))
            contours.push_back({std::move(line.points), line.closed, line.closed});
    return contours;
}

} // namespace cellbake
