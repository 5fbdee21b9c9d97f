// The subfolders that a batch bakes to.
#pragma once

#include "core/files.hpp"

#include <vector>

namespace cellbake {

/// A different name for each map, in any letter case: that of its file where this is enough.
std::vector<std::string> subfolderNames(const std::vector<Path>& maps);

bool hasOurManifest(const Path& folder);

/// The subfolders that hold a manifest of ours or cell files, sorted.
std::vector<Path> bakedSubfolders(const Path& folder);

} // namespace cellbake
