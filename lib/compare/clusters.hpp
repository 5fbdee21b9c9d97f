#pragma once

#include "core/space.hpp"

#include <vector>

namespace cellbake::compare {

struct Cluster {
    Rect rect;
    std::vector<std::size_t> members; ///< Indices of the rectangles, rising.
};

/// Divides rectangles wherever a straight lane of at least `gap` px runs between them, and the parts again.
/// So no two clusters overlap. They come in reading order.
std::vector<Cluster> clustersOf(const std::vector<Rect>& rects, int gap);

} // namespace cellbake::compare
