// An area that knows which of its points hang together.
#pragma once

#include "core/workers.hpp"
#include "geometry/figure.hpp"
#include "geometry/segment_tree.hpp"
#include "geometry/trapezoids.hpp"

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

    const std::vector<Trapezoid>& trapezoids() const { return trapezoids_.all; }
    const std::vector<Opening>& openings() const { return trapezoids_.openings; }
    const std::vector<Stretch>& border() const { return trapezoids_.border; }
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
        std::size_t firstStretch = 0;
        SegmentTree tree{{}};
    };

    void numberParts();
    template <class Visit>
    void forEachStretchNear(const Segment& segment, double reach, const Visit& visit) const;

    StepCounter spend_;
    Trapezoids trapezoids_;
    std::vector<std::size_t> parts_;
    std::vector<IndexedStrip> strips_;
    Box bounds_;
};

} // namespace cellbake
