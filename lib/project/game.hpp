// Finds the parts of a game: its maps, its Tiled project and its Flutter project.
#pragma once

#include "project/discovery.hpp"

namespace cellbake {

struct Game {
    Path root;
    std::optional<Path> tiledProject, flutterRoot;
    Path input; ///< The Tiled project if it lies in the root and lists maps, else the root.
    std::vector<Path> maps;
    SearchLog search;
};

/// `given` is a folder or a Tiled project.
Game findGame(const Path& given);

} // namespace cellbake
