// Tells Make and Ninja what a bake depends on.
#pragma once

#include "core/files.hpp"

#include <set>
#include <vector>

namespace cellbake {

/// Creates the file if it is missing, and sets its time to now.
void touch(const Path& file);

/// Also makes each target newer than the `sources`, or Make would bake again and again after a save that
/// changed no output.
void writeDepfile(const Path& depfile, const std::vector<Path>& targets, const std::set<Path>& sources);

/// Ninja and CMake change their own folder in every build, so a bake that depended on it would never rest.
bool isBuildFolder(const Path& path);

} // namespace cellbake
