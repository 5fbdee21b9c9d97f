// Recognises baked folders and packs on disk, without opening them as maps.
#pragma once

#include "core/paths.hpp"

#include <string>
#include <vector>

namespace cellbake {

/// An empty manifest counts too, since a crash may leave one.
bool hasOurManifest(const Path& folder);
/// Whether it holds a manifest of ours or cell files, however damaged.
bool looksBaked(const Path& folder);
bool isNamedAsPack(const Path& path);
/// A folder that looks baked, or a pack.
bool isBakedOutput(const Path& path);

/// The baked folders and packs in `folder`, sorted. With `isDeep`, also those further down.
std::vector<Path> bakedOutputs(const Path& folder, bool isDeep = false);
/// The same without the packs.
std::vector<Path> bakedSubfolders(const Path& folder, bool isDeep = false);

/// Tells the user how to remove a pack, or what was baked into a folder, without losing other files there.
std::string removalAdvice(const Path& output);

/// The file that a bake replaces last: the manifest of a folder, or the pack itself.
Path lastFileOf(const Path& output);

} // namespace cellbake
