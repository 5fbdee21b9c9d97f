#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace cellbake {

using Path = std::filesystem::path;

Path pathFromUtf8(std::string_view text);
/// With forward slashes on every system.
std::string utf8(const Path& path);

/// Absolute, without `.`, `..` or a trailing slash. Links are not followed, as in Tiled.
Path absolutePath(const Path& path);
/// For messages: relative to the working directory when the file lies below it.
std::string displayName(const Path& path);
/// Relative to `base` where such a path exists.
std::string relativeName(const Path& path, const Path& base);

/// Whether `path` is `folder` or lies below it.
bool isWithin(const Path& path, const Path& folder);
/// Such as .git, and the ._ files that macOS leaves in archives.
bool isHidden(const Path& path);

/// Throws an Error that names the file and the cause.
std::string readFile(const Path& path);
std::optional<std::string> readFileIfPossible(const Path& path);
void writeFile(const Path& path, std::string_view bytes);

/// Writes `path` + ".tmp" and renames it, so that a reader sees the old file or the new one, whole.
void replaceFile(const Path& path, std::string_view bytes);
void createFolders(const Path& folder);

} // namespace cellbake
