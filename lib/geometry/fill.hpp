// The outline of the area that closed contours fill, however they cross.
#pragma once

#include "geometry/edges.hpp"

#include <functional>

namespace cellbake {

enum class FillRule { evenOdd, positive };

/// Is told of crossings as they are found, and may throw to stop work that grows too large.
using CrossingCounter = std::function<void(std::int64_t)>;

/// Edges that crowd without crossing take time too: this many as long as one crossing does.
inline constexpr int neighboursPerCrossing = 200;

/// `edges` are those of closed contours. The loops have the area on their right, and visit no point twice.
std::vector<Contour> filledArea(const std::vector<Edge>& edges, FillRule rule, const CrossingCounter& count);

} // namespace cellbake
