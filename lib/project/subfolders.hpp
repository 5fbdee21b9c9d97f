// The names of the subfolders and packs that a batch bakes to.
#pragma once

#include "core/files.hpp"

#include <vector>

namespace cellbake {

/// A different name for each map, in any letter case: that of its file where this is enough.
std::vector<std::string> subfolderNames(const std::vector<Path>& maps);

/// The names, folded, that `subfolderNames` could give the map, whichever others there are.
std::vector<std::string> possibleNames(const Path& map);

/// The name of a baked folder or pack, folded.
std::string bakedName(const Path& output);

} // namespace cellbake
