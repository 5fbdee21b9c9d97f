// The outline of the area that closed contours fill, however they cross.
#pragma once

#include "geometry/edges.hpp"

#include <functional>

namespace cellbake {

enum class FillRule { evenOdd, positive };

/// Is told of crossings as they are found, and may throw to stop work that grows too large.
using CrossingCounter = std::function<void(std::int64_t)>;

/// Edges that lie close together cost time even if they do not cross. This many count as one crossing.
inline constexpr int neighboursPerCrossing = 200;

/// Of two edges that run from left to right, that one upright line cuts, and that do not cross.
bool liesAbove(const Edge& a, const Edge& b);

/// The border of the area, loose. These edges have the area on their right, and meet only at their ends.
std::vector<Edge> areaBorders(const std::vector<Edge>& edges, FillRule rule, const CrossingCounter& count);

/// `edges` are those of closed contours. The loops have the area on their right, and visit no point twice.
std::vector<Contour> filledArea(const std::vector<Edge>& edges, FillRule rule, const CrossingCounter& count);

} // namespace cellbake
