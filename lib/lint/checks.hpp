// The checks that need only one map.
#pragma once

#include "lint/floor.hpp"

namespace cellbake::lint {

/// The ways into, through and out of a map.
struct Ways {
    std::vector<Origin> origins; ///< The starts first.
    std::vector<Jump> jumps;
    std::vector<const Thing*> leaving; ///< Doors to other maps.
};

void findNearMisses(const Level& level, Findings& findings);

/// Finds the properties that lead to no object or no file.
void findDangling(const Level& level, const Path& input, FileFinder& finder, Findings& findings);
/// `holder` names what in the blamed layer has the property, unless it is its own.
Finding dangling(Blame blame, const std::optional<Box>& place, const Property& property,
                 const std::string& goal, const std::string& holder = "");

/// Finds the things that lie off the map, are buried, or that `tour`, if there is one, does not get to.
void findMisplaced(const Level& level, const Tour* tour, Findings& findings);

/// `free` is the tour on which no door closes a way.
void findEscapes(const Level& level, const Tour& free, const Ways& ways, Findings& findings);

} // namespace cellbake::lint
