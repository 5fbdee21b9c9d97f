// Turns what the maps say of their walls, and what they leave in doubt, into options.
#pragma once

#include "guess/suggestions.hpp"
#include "guess/wall_doubts.hpp"

namespace cellbake {

struct WallGuess {
    std::vector<Suggestion> suggestions;
    std::vector<Doubt> doubts; ///< The likeliest first.
    std::set<std::string> wallLayers;
    /// The maps in which a layer that is to be skipped is all that is drawn.
    std::vector<Path> mapsDrawnByMarkers;
};

/// `answers` say for some doubts whether it blocks.
WallGuess guessWalls(const ProjectFacts& maps, const GameCode& code,
                     const std::map<std::string, bool>& answers);

} // namespace cellbake
