// Finds the parts of a game: its maps, its Tiled project and its engine's. From those follows where it
// bakes to.
#pragma once

#include "core/space.hpp"
#include "project/discovery.hpp"
#include "project/scripted_game.hpp"
#include <vector>

namespace cellbake {

struct Game {
    Path root;
    std::optional<Path> tiledProject, flutterRoot;
    std::optional<ScriptedGame> scripted;
    Path input; ///< The Tiled project if it lies in the root and lists maps, else the root.
    std::vector<Path> maps;
    SearchLog search;
};

/// `given` is a folder or a Tiled project.
Game findGame(const Path& given);

struct OutputLayout {
    enum class Kind {
        folders,
        packs,        ///< For one of our packages.
        flameFolders, ///< For a Flutter game that has a loader of cell files already.
    };
    Kind kind = Kind::folders;
    Path output;
    std::optional<Path> flutterRoot{};
    std::optional<Size> cell{}; ///< That of the game's own cell files.
    /// The folder that would have been the output, had it not held files that a build refuses to replace.
    std::optional<Path> occupied{};
};

/// `maps` are those that will be baked.
OutputLayout chooseLayout(const Game& game, const std::vector<Path>& maps);

} // namespace cellbake
