// Finds what is only copied into a game's tree: libraries with their sample maps, and build output.
#pragma once

#include "project/game.hpp"

namespace cellbake {

/// The folders of those that hold maps, with the evidence. None when the game would be left without a map.
std::map<Path, std::string> copiedFolders(const Game& game);

/// Whether a source file seems to be part of a copied library, and so says nothing of the game.
bool isLibraryCode(const Path& root, const Path& file);

} // namespace cellbake
