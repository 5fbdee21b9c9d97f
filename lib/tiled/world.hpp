#pragma once

#include "core/input_files.hpp"
#include "core/space.hpp"
#include "tiled/references.hpp"

namespace cellbake::tiled {

struct WorldEntry {
    Path map;
    Point position;
};

/// The listed maps, then those that its patterns match, by name.
std::vector<WorldEntry> readWorld(const Path& path, InputFiles& files);

} // namespace cellbake::tiled
