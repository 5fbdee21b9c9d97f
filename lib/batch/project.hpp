// What a cellbake.toml says about which maps there are. Paths are absolute, and may be patterns.
#pragma once

#include "core/files.hpp"

#include <vector>

namespace cellbake {

/// The `name` of a map that bakes straight into the output.
inline constexpr std::string_view noSubfolder = ".";

/// One [[map]] table. Its maps belong to the project.
struct MapTable {
    std::vector<Path> inputs;
    std::optional<std::string> name;
    int line = 0;
};

struct Project {
    Path file;
    std::vector<Path> inputs, excludes;
    std::vector<MapTable> tables;
};

} // namespace cellbake
