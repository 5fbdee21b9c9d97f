#pragma once

#include "core/file_tree.hpp"
#include "core/space.hpp"
#include "tiled/document.hpp"

namespace cellbake::tiled {

struct WorldEntry {
    Path map;
    Point position;
};

/// The listed maps, then those that its patterns match, by name.
std::vector<WorldEntry> readWorld(const Document& world, InputFiles& files);

} // namespace cellbake::tiled
