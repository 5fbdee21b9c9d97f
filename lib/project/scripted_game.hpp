// Recognises a game for pygame, LÖVE or Phaser by its source.
#pragma once

#include "core/paths.hpp"

#include <optional>
#include <vector>

namespace cellbake {

struct ScriptedGame {
    enum class Engine { pygame, love, phaser };
    Engine engine;
    Path folder; ///< The game names its files from here.

    /// Its folder of assets if it has one.
    Path folderForPacks() const;
    /// How to install the binding, and the code that opens this pack.
    std::vector<std::string> adviceToLoad(const Path& pack) const;
};

/// Looks in `root`, and then in the folders directly in it.
std::optional<ScriptedGame> findScriptedGame(const Path& root);

} // namespace cellbake
