// Makes all.walls, from which the loader works out the walk grid.
#pragma once

#include "scene/scene.hpp"

namespace cellbake {

/// `tileOutlines` are the scene's merged tile colliders. Empty for a map without walls, which has no file.
std::string writeWallFile(const Scene& scene, const std::vector<Outlines>& tileOutlines, Workers& workers);

} // namespace cellbake
