// Turns what the maps say of their walls, and what they leave in doubt, into options.
#pragma once

#include "guess/suggestions.hpp"
#include "guess/wall_doubts.hpp"

namespace cellbake {

struct WallGuess {
    std::vector<Suggestion> suggestions;
    std::vector<Doubt> doubts;         ///< The likeliest first.
    std::vector<std::string> cautions; ///< Other reasons not to be sure.
    std::set<std::string> wallLayers;
    /// The maps in which a layer that is to be skipped is all that is drawn.
    std::vector<Path> mapsDrawnByMarkers;
};

WallGuess guessWalls(const ProjectFacts& maps, const GameCode& code, const Answers& answers);

} // namespace cellbake
