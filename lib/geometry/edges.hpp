// Loose edges: finding where they lie on each other, and linking them up again.
#pragma once

#include "geometry/contour.hpp"

namespace cellbake {

struct Edge {
    Fixed from, to;

    auto operator<=>(const Edge&) const = default;
};

/// Runs from its lesser end to its greater, `times` more often than the other way.
struct NetEdge : Edge {
    int times = 0;
};

void appendEdges(std::vector<Edge>& edges, const Contour& contour, Fixed shift = {});

/// The stretches where opposite edges do not cancel.
std::vector<NetEdge> netEdges(const std::vector<Edge>& edges);

/// The loops that remain of closed contours when opposite stretches cancel. They wind as the contours did,
/// visit no point twice and have no collinear points. Solids that touch at a corner stay apart.
std::vector<Contour> remainingLoops(const std::vector<Edge>& edges);

/// Every stretch once, joined wherever exactly two ends meet. A line runs the way most of it was drawn,
/// and one that closes runs clockwise.
std::vector<Contour> joinedLines(const std::vector<Edge>& edges);

} // namespace cellbake
