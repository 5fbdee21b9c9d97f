// An area cut into trapezoids with upright sides. That tells which of its points hang together.
#pragma once

#include "lint/effort.hpp"
#include "lint/figure.hpp"

#include <optional>

namespace cellbake::lint {

/// A point of a region, and the trapezoid that holds it.
struct Spot {
    Vec2 point;
    std::size_t trapezoid = 0;
};

/// A piece of a region's border that belongs to one trapezoid.
struct Stretch {
    Segment segment;
    std::size_t trapezoid = 0;
};

/// Where a trapezoid meets a neighbour. `left` and `right` are as seen on the way to the neighbour.
struct Opening {
    Vec2 left, right;
    std::size_t neighbour = 0;
};

struct Trapezoid {
    Segment top, bottom; ///< Both from left to right.
    std::vector<Opening> openings{};
    std::size_t part = 0; ///< Equal for trapezoids that hang together.
};

class Region {
public:
    /// All that the closed outlines of `edges` run round clockwise more often than the other way.
    Region(const std::vector<Edge>& edges, Effort& effort);

    const std::vector<Trapezoid>& trapezoids() const { return trapezoids_; }
    const std::vector<Stretch>& border() const { return border_; }
    std::size_t partOf(const Spot& spot) const { return trapezoids_[spot.trapezoid].part; }

    std::optional<Spot> locate(Vec2 point) const;
    bool hasBorderWithin(double reach, Vec2 point) const;

    /// Calls `visit` with spots within `reach` of `figure`, each with the figure's point nearest to it. Every
    /// part that comes so near is among them.
    void forEachSpotNear(const Figure& figure, double reach,
                         const std::function<void(const Spot&, Vec2)>& visit) const;

private:
    void numberParts();

    Effort& effort_;
    std::vector<Trapezoid> trapezoids_;
    std::vector<Stretch> border_;
    SegmentTree tree_{{}};
    Box bounds_;
};

} // namespace cellbake::lint
