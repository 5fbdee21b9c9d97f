// The cellbake.toml that `init` writes.
#pragma once

#include "guess/suggestions.hpp"
#include "project/layout.hpp"
#include "project/survey.hpp"

namespace cellbake {

struct Proposal {
    Path root, input;
    OutputLayout layout;
    std::map<Path, std::string> excludes; ///< With the reason.
    std::vector<Suggestion> guesses;
};

/// Throws an Error when no map of the survey is good.
Proposal propose(const Game& game, const MapSurvey& survey);

std::string configText(const Proposal& proposal);

} // namespace cellbake
