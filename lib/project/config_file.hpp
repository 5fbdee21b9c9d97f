// What a cellbake.toml says. The paths of maps are absolute, and may be patterns.
#pragma once

#include "core/files.hpp"

#include <vector>

namespace cellbake {

inline constexpr std::string_view configName = "cellbake.toml";

/// The `name` of a map that bakes straight into the output.
inline constexpr std::string_view noSubfolder = ".";

/// One option, with its values as text.
struct ConfigEntry {
    std::string name;
    std::vector<std::string> values;
    int line;
};
using ConfigEntries = std::vector<ConfigEntry>;

/// One [[map]] table. Its maps belong to the project.
struct MapTable {
    int line = 0;
    std::vector<Path> inputs{};
    std::optional<std::string> name{};
    ConfigEntries entries{};
};

struct Config {
    Path file;
    std::vector<Path> inputs, excludes;
    ConfigEntries entries;
    std::vector<MapTable> tables;
};

/// The nearest cellbake.toml in or above `folder`.
std::optional<Path> findConfig(const Path& folder);

/// Throws an Error with the line of the fault.
Config readConfig(const Path& path);
/// The same, for the `text` that the file would have.
Config parseConfig(const Path& path, const std::string& text);

/// The JSON Schema of the file, which is kept as schemas/cellbake.schema.json.
std::string configSchema();

/// As a TOML string.
std::string tomlQuoted(const std::string& text);

} // namespace cellbake
