#pragma once

#include "format/blocks.hpp"
#include "scene/scene.hpp"

namespace cellbake {

/// The grids that are worth trying. Blocks repeat best when they lie exactly on the map's tiles, so that grid
/// comes first; for the best compression, a finer and a coarser one follow.
std::vector<BlockGrid> blockGridsFor(const Scene& scene);

} // namespace cellbake
