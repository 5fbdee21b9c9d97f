// Clips areas to cells. Unlike an outline, an area gets new edges along the borders.
#pragma once

#include "geometry/cut.hpp"

#include <functional>

namespace cellbake {

/// The cells of the rule's range that may hold some of the area of `loop`, when that is moved by `shift`.
CellRange cellsUnder(const Contour& loop, Fixed shift, const CutRule& rule);

/// Gives each of `cells` its part of a closed contour. If that part is several separate areas, they are still
/// joined by edges that run there and back along the border; `remainingLoops` removes those.
void clipToCells(Contour loop, const CellRange& cells, const Grid& grid,
                 const std::function<void(Cell, Contour)>& take);

} // namespace cellbake
