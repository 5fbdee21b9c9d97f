// Loose edges: finding where they lie on each other, and linking them up again.
#pragma once

#include "geometry/contour.hpp"

namespace cellbake {

struct Edge {
    Fixed from, to;

    auto operator<=>(const Edge&) const = default;
};

/// A stretch that several edges may share, stored from its lesser end to its greater. `times` is the number
/// of edges that run that way, less the number that run back.
struct NetEdge : Edge {
    int times = 0;
};

void appendEdges(std::vector<Edge>& edges, const Contour& contour, Fixed shift = {});

/// The stretches where opposite edges do not cancel.
std::vector<NetEdge> netEdges(const std::vector<Edge>& edges);

/// The loops that remain of closed contours when opposite stretches cancel. They wind as the contours did,
/// visit no point twice and have no collinear points. Solids that touch at a corner stay apart.
std::vector<Contour> remainingLoops(const std::vector<Edge>& edges);

/// Joins edges into lines wherever exactly two ends meet; a stretch that several edges share is taken once. A
/// line runs the way most of it was drawn, and one that closes runs clockwise.
std::vector<Contour> joinedLines(const std::vector<Edge>& edges);

} // namespace cellbake
