// Paths, and reading a file. Writing is in files.hpp, which a game does not link.
#pragma once

#include <filesystem>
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
/// Throws an Error that names the file and the cause.
std::string readFile(const Path& path);

} // namespace cellbake
