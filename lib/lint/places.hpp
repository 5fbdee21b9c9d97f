#pragma once

#include "lint/findings.hpp"
#include "lint/level.hpp"

namespace cellbake::lint {

/// Finds the things that are buried or lie off the map. Gives them back, accepted or not.
std::set<const Thing*> findMisplaced(const Level& level, Findings& findings);

} // namespace cellbake::lint
