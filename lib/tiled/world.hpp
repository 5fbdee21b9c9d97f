#pragma once

#include "core/space.hpp"
#include "tiled/reading.hpp"

namespace cellbake::tiled {

struct WorldEntry {
    Path map;
    Point position;
};

/// The listed maps, then those that its patterns match, by name.
std::vector<WorldEntry> readWorld(const Path& path, Reading& reading);

} // namespace cellbake::tiled
