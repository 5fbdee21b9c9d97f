#pragma once

#include "geometry/edges.hpp"

namespace cellbake {

/// In px. A grown corner stands out from the true circle by at most this much.
inline constexpr double cornerTolerance = 0.05;

/// Adds a loop that runs clockwise round all within `radius` px of `contour`, and with `isSolid` round its
/// inside too. The loop may cross itself; a Region of it is the grown shape.
void appendGrown(std::vector<Edge>& edges, const Contour& contour, bool isSolid, double radius);

struct GrowingContour {
    const Contour* contour;
    bool isSolid;
};

/// The same for many contours at once. It is quick also where they crowd, and would cross often when grown.
std::vector<Edge> grownEdges(const std::vector<GrowingContour>& contours, double radius);

} // namespace cellbake
