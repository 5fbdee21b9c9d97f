// The subfolders and packs that a batch bakes to.
#pragma once

#include "core/files.hpp"

#include <vector>

namespace cellbake {

/// A different name for each map, in any letter case: that of its file where this is enough.
std::vector<std::string> subfolderNames(const std::vector<Path>& maps);

/// Also one that a crash has left empty.
bool hasOurManifest(const Path& folder);

/// Whether it holds a manifest of ours or cell files, however damaged.
bool looksBaked(const Path& folder);

/// Sorted. With `isDeep`, also those further down.
std::vector<Path> bakedSubfolders(const Path& folder, bool isDeep = false);

/// Those, and the packs.
std::vector<Path> bakedOutputs(const Path& folder, bool isDeep = false);

bool isNamedAsPack(const Path& path);

/// How to be rid of a pack, or of what was baked into a folder. It spares whatever else the user keeps there.
std::string removalAdvice(const Path& output);

} // namespace cellbake
