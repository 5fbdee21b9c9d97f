// Walls and zones: outlines.cpp gathers the parts of each from all cells, and traces.cpp compares their
// shapes.
#pragma once

#include "compare/contents.hpp"
#include "geometry/contour.hpp"

namespace cellbake::compare {

std::vector<Change> compareWalls(const Contents& before, const Contents& after, Match match,
                                 Workers& workers);
std::vector<Change> compareZones(const Contents& before, const Contents& after, Match match,
                                 Workers& workers);

using Pieces = std::vector<const Piece*>;
using Zones = std::vector<const Zone*>;

/// The stretches of outline that only one side has. One of no length is a corner or an end.
struct Stretches {
    std::vector<Segment> lost, gained;
};

/// Exact, but for points in the middle of a straight stretch. The direction counts: it gives the solid side.
Stretches compareLines(const Pieces& before, const Pieces& after);

/// Compares the borders of the areas that the zones fill together, to within `reach` px.
Stretches compareAreas(const Zones& before, const Zones& after, double reach);

/// For outlines that were cut alike: every edge counts, and which follows it. Their order does not, and nor
/// does where a loop starts.
Stretches comparePoints(const Pieces& before, const Pieces& after);
Stretches comparePoints(const Zones& before, const Zones& after);

inline std::optional<Fixed> fixedGhost(std::optional<Vec2> ghost) {
    return ghost ? std::optional(Fixed::nearest(*ghost)) : std::nullopt;
}

} // namespace cellbake::compare
