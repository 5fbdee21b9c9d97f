// cellbake.toml. CLI11 applies it; the syntax is left to toml++, since CLI11 2.1 misreads valid TOML, such as
// a # inside a string.
#pragma once

#include "core/files.hpp"

#include <vector>

namespace cellbake::cli {

inline constexpr std::string_view configName = "cellbake.toml";

struct ConfigEntry {
    std::string key;
    std::vector<std::string> values;
    int line;
};

/// The nearest cellbake.toml in or above `folder`.
std::optional<Path> findConfig(const Path& folder);

std::vector<ConfigEntry> readConfig(const Path& path);

/// As a TOML string.
std::string tomlQuoted(const std::string& text);

} // namespace cellbake::cli
