// Shapes that fill the box from (0,0) to `size`, as polygons that stray from them by less than `tolerance`.
#pragma once

#include "core/space.hpp"

#include <vector>

namespace cellbake {

/// In px. Below the quarter pixel that the format promises, to leave room for rounding.
inline constexpr double curveTolerance = 0.2;

std::vector<Vec2> rectanglePoints(Vec2 size);
std::vector<Vec2> ellipsePoints(Vec2 size, double tolerance);
std::vector<Vec2> capsulePoints(Vec2 size, double tolerance);

} // namespace cellbake
