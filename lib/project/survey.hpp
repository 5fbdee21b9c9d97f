// What `init` learns about a game's maps and code.
#pragma once

#include "guess/game_code.hpp"
#include "project/game.hpp"
#include "project/jobs.hpp"

namespace cellbake {

struct SurveyedMap {
    NameCensus names;
    std::vector<MapFacts> facts; ///< Several for a world.
    /// The folders from which images that are not where Tiled would look can be found, with how many each.
    std::map<Path, std::size_t> imageRoots;
    std::optional<Path> exportTarget{}; ///< Where Tiled's "Export" last wrote a copy of it.
};

struct MapSurvey {
    std::map<Path, SurveyedMap> good;
    std::map<Path, std::string> excluded; ///< With the reason.
    /// The good maps that lack an image, with the reason. Empty unless most do.
    std::map<Path, std::string> withoutArt;
    /// The excluded exports, by their sources. One comes back if its source cannot be baked.
    std::map<Path, SurveyedMap> exports;
    GameCode code;

    /// Points into `good`.
    ProjectFacts facts() const;
};

/// Excludes copied folders, the maps that cannot be read, and those that are exported from another.
MapSurvey surveyGame(const Game& game, Workers& workers);

/// Bakes the maps without writing anything, and moves those that fail to `excluded`. Says whether none did.
/// When most lack only their images, the art is kept elsewhere, and those stay.
bool tryBaking(const Jobs& jobs, MapSurvey& survey, Workers& workers);

} // namespace cellbake
