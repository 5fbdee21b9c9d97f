// Turns drawn shapes into contours that have their solid on the right.
#pragma once

#include "geometry/fill.hpp"

namespace cellbake {

/// A closed shape comes out clockwise. One that crosses itself comes out as the loops round what Tiled fills,
/// and what has no area as open lines. Nothing comes of a shape that is one point.
std::vector<Contour> untangled(std::span<const Vec2> points, bool closed, const CrossingCounter& count = {});

struct PlacedContour {
    const Contour* contour; ///< From `untangled`.
    Fixed shift;
};

/// Whether both are the same upright rectangle, with `next` directly right of `last`. Merging treats a row of
/// these as one shape, and most solids are such rows.
bool continuesRow(const PlacedContour& last, const PlacedContour& next);

/// Unites the closed contours, keeping holes, and joins the open ones.
std::vector<Contour> mergedContours(const std::vector<PlacedContour>& placed,
                                    const CrossingCounter& count = {});

} // namespace cellbake
