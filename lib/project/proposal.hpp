// The cellbake.toml that `init` writes.
#pragma once

#include "guess/walls.hpp"
#include "project/game.hpp"
#include "project/survey.hpp"

namespace cellbake {

struct Proposal {
    Path root, input;
    OutputLayout layout;
    std::map<Path, std::string> excludes; ///< With the reason.
    std::vector<Suggestion> guesses;
    std::vector<Doubt> doubts{};
    std::vector<std::string> cautions{};
    std::vector<Path> mapsDrawnByMarkers{};
};

/// Throws an Error when no map of the survey is good. `answers` say which doubtful layers block.
Proposal propose(const Game& game, const MapSurvey& survey, const Answers& answers);

/// `exit`, `reach`, `scenery` and `lint-off`, for the jobs of a proposal.
std::vector<Suggestion> suggestByWalking(const Jobs& jobs, const MapSurvey& survey, Workers& workers);

std::string configText(const Proposal& proposal);

} // namespace cellbake
