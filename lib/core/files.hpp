#pragma once

#include "core/paths.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cellbake {

/// Such as .git, and the ._ files that macOS leaves in archives.
bool isHidden(const Path& path);

std::optional<std::string> readFileIfPossible(const Path& path);
void writeFile(const Path& path, std::string_view bytes);

/// Renames a file, replacing `to` even while a game reads it through the loader.
void moveOver(const Path& from, const Path& to);

/// Writes `path` + ".tmp" and renames it, so that a reader sees the old file or the new one, whole.
void replaceFile(const Path& path, std::string_view bytes);
/// The same for a file in a folder of the user's: it keeps its mode, a link to it stays a link, and no file
/// beside it is touched.
void replaceUsersFile(const Path& path, std::string_view bytes);
void createFolders(const Path& folder);

/// The absolute path, and each folder above it up to the root.
std::vector<Path> selfAndParents(const Path& path);

} // namespace cellbake
