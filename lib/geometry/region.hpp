// An area that knows which of its points hang together.
#pragma once

#include "core/workers.hpp"
#include "geometry/figure.hpp"
#include "geometry/segment_tree.hpp"
#include "geometry/trapezoids.hpp"

#include <mutex>
#include <optional>

namespace cellbake {

/// A point of a region, and the trapezoid that holds it.
struct Spot {
    Vec2 point;
    std::size_t trapezoid = 0;
};

/// Is told of the work as it is done, and may throw to stop it. Comparing two edges is one step.
using StepCounter = std::function<void(std::int64_t)>;
/// A crossing has to be kept, and worked on further.
inline constexpr std::int64_t stepsPerCrossing = 1000;

class Region {
public:
    /// All that the closed outlines of `edges` run round clockwise more often than the other way.
    Region(std::vector<Edge> edges, StepCounter spend, Workers& workers);

    const std::deque<Trapezoid>& trapezoids() const { return trapezoids_.all; }
    const std::vector<Opening>& openings() const { return trapezoids_.openings; }
    Segment lineOf(Opening opening) const { return trapezoids_.lineOf(opening); }
    template <class Visit>
    void forEachStretch(const Visit& visit) const {
        for (std::size_t i = 0; i < trapezoids_.border.size(); ++i)
            visit(trapezoids_.stretch(i));
    }
    /// The first of the trapezoids that hang together with this one.
    std::size_t partOf(std::size_t trapezoid) const { return parts_[trapezoid]; }

    std::optional<Spot> locate(Vec2 point) const;
    /// What the upright line at `x` has of the region, from top to bottom.
    std::vector<Stretch> column(double x) const;

    /// Calls `visit` with spots within `reach` of `figure`, each with the figure's point nearest to it. Every
    /// part that comes so near is among them.
    void forEachSpotNear(const Figure& figure, double reach,
                         const std::function<void(const Spot&, Vec2)>& visit) const;

private:
    struct IndexedStrip {
        double left = 0, right = 0;
        Trapezoids::StripEnd first, end;
        /// Of its border. Made at the first question, since few strips of a large map get any.
        mutable std::optional<SegmentTree> tree;
        mutable std::once_flag hasTree;
    };

    void numberParts();
    const SegmentTree& treeOf(const IndexedStrip& strip) const;
    template <class Visit>
    void forEachStretchNear(const Segment& segment, double reach, const Visit& visit) const;

    StepCounter spend_;
    Trapezoids trapezoids_;
    std::vector<std::uint32_t> parts_;
    std::vector<IndexedStrip> strips_;
    Box bounds_;
};

} // namespace cellbake
