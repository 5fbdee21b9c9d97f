#pragma once

#include "core/paths.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace cellbake {

/// Such as .git, and the ._ files that macOS leaves in archives.
bool isHidden(const Path& path);

std::optional<std::string> readFileIfPossible(const Path& path);
void writeFile(const Path& path, std::string_view bytes);

/// Writes `path` + ".tmp" and renames it, so that a reader sees the old file or the new one, whole.
void replaceFile(const Path& path, std::string_view bytes);
void createFolders(const Path& folder);

} // namespace cellbake
