// Cuts a contour at the cell edges without leaving a gap or a short edge.
#pragma once

#include "core/grid.hpp"
#include "geometry/contour.hpp"

#include <optional>

namespace cellbake {

struct ContourPiece {
    Cell cell;
    Contour contour;
    std::optional<Fixed> before, after; ///< Absent at the ends of an open line.
};

struct CutRule {
    Grid grid;
    CellRange range; ///< Its outermost cells own all that lies beyond.
    double minEdge;  ///< In px.
};

/// Drops points until every edge is longer than `minEdge` px. A loop that collapses becomes a line there and
/// back, and a contour that collapses to a point has no points left.
Contour welded(const Contour& contour, double minEdge);

/// Welds, then gives one piece for each pass through a cell, in order. A piece stands at most `minEdge` out
/// of its cell. A stretch that lies on a border goes to the cell on its solid side, or for an open line to
/// the cell right of or below it.
std::vector<ContourPiece> cutContour(const Contour& contour, const CutRule& rule);

/// The pieces of all the contours of one owner. If welding makes several uncut pieces equal, only one of them
/// is kept.
std::vector<ContourPiece> cutContours(const std::vector<Contour>& contours, const CutRule& rule);

} // namespace cellbake
