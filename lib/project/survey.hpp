// What `init` learns about a game's maps.
#pragma once

#include "guess/name_census.hpp"
#include "project/jobs.hpp"

namespace cellbake {

struct MapFacts {
    NameCensus names;
    /// The folders from which images that are not where Tiled would look can be found, with how many each.
    std::map<Path, std::size_t> imageRoots;
    std::optional<Path> exportTarget{}; ///< Where Tiled's "Export" last wrote a copy of it.
};

struct MapSurvey {
    std::map<Path, MapFacts> good;
    std::map<Path, std::string> excluded; ///< With the reason.
};

/// Excludes the maps that cannot be read, and those that are exported from another.
MapSurvey surveyMaps(const std::vector<Path>& maps, Workers& workers);

/// Bakes the maps without writing anything, and moves those that fail to `excluded`. Says whether none did.
bool tryBaking(const Jobs& jobs, MapSurvey& survey, Workers& workers);

} // namespace cellbake
