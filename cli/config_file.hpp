// cellbake.toml. CLI11 applies its options; the syntax is left to toml++, since CLI11 2.1 misreads valid
// TOML, such as a # inside a string.
#pragma once

#include "batch/project.hpp"

namespace cellbake::cli {

inline constexpr std::string_view configName = "cellbake.toml";

/// One option, with its values as the command line would give them.
struct ConfigEntry {
    std::string key;
    std::vector<std::string> values;
    int line;
};
using ConfigEntries = std::vector<ConfigEntry>;

struct Config {
    Project project;
    ConfigEntries options;
    std::vector<ConfigEntries> tableOptions; ///< For each of `project.tables`.
};

/// The nearest cellbake.toml in or above `folder`.
std::optional<Path> findConfig(const Path& folder);

Config readConfig(const Path& path);

/// As a TOML string.
std::string tomlQuoted(const std::string& text);

} // namespace cellbake::cli
