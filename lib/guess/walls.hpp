// Guesses what blocks. Only the game's code knows that, so a guess is sure only where the maps say so
// themselves, and all else is a doubt for the user to settle.
#pragma once

#include "guess/suggestions.hpp"

namespace cellbake {

/// Something that may block.
struct Doubt {
    /// What is on the layers of this name, or else what --not-solid would match by it.
    enum Kind { tiles, shapes, tileObjects, things };

    Kind kind;
    std::string name;
    std::string evidence;
    bool blocks; ///< The guess, or the user's answer.
};

struct WallGuess {
    std::vector<Suggestion> suggestions;
    std::vector<Doubt> doubts; ///< The likeliest first.
    std::set<std::string> wallLayers;
    /// The maps in which a layer that is to be skipped is all that is drawn.
    std::vector<Path> mapsDrawnByMarkers;
};

/// `answers` say for some doubts whether it blocks.
WallGuess guessWalls(const ProjectFacts& maps, const std::map<std::string, bool>& answers);

} // namespace cellbake
