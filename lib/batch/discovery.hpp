// Finds the maps among a project's files.
#pragma once

#include "core/files.hpp"

#include <set>
#include <vector>

namespace cellbake {

struct Discovery {
    std::vector<Path> maps; ///< Absolute, sorted, and each once.
    std::set<Path> looked;  ///< The folders and projects whose change could change `maps`.
};

/// A folder or a .tiled-project stands for the maps in it; anything else is taken as it is.
/// Automapping rules, other JSON, hidden folders, build folders and baked folders are left out.
Discovery discoverMaps(const std::vector<Path>& inputs);

/// Whether `inputs` bake to a subfolder for each map.
bool isBatch(const std::vector<Path>& inputs);

/// A tileset or a template, which stands for the maps that use it.
bool isSharedFile(const Path& path);

} // namespace cellbake
