// What the maps leave open about their walls, for the user to settle.
#pragma once

#include "guess/wall_statements.hpp"

namespace cellbake {

/// The likeliest first.
std::vector<Doubt> findDoubts(const ProjectFacts& maps, const WallStatements& stated, const GameCode& code);

} // namespace cellbake
