// Guesses, from what is in some maps, the options that their game probably needs.
#pragma once

#include "guess/game_code.hpp"

namespace cellbake {

struct Suggestion {
    std::string option; ///< Without the dashes.
    std::string value;
    std::string evidence; ///< What the value matches, such as "24 layers".
    /// Whether the guess is sure enough to set the option without asking.
    bool isLikely = true;
    bool isDoubt = false; ///< The user hears of it with the other doubts.
};

/// --high-layer, --high-class and --high-property, from names alone.
std::vector<Suggestion> suggestHighRules(const NameCensus& census, const Counts& lowLayers = {});

/// Those, and --zone-layer, --sort-layer and --separate-layer, also from where a layer stands.
std::vector<Suggestion> suggestLayerRules(const NameCensus& census, const ProjectFacts& maps,
                                          const std::set<std::string>& wallLayers, bool hasGravity);

/// The entities at which the player starts, as the option `start`.
std::vector<Suggestion> suggestStarts(const ProjectFacts& maps);

/// The forms of doors, as the option `link`.
std::vector<Suggestion> suggestLinks(const ProjectFacts& maps);

} // namespace cellbake
