// Where a new project bakes to, and in which form.
#pragma once

#include "core/space.hpp"
#include "project/game.hpp"

#include <vector>

namespace cellbake {

struct OutputLayout {
    enum class Kind {
        folders,
        flamePacks,   ///< For the package flame_cellbake.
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
