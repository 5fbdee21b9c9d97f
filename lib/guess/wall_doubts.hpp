// What the maps leave open about their walls, for the user to settle.
#pragma once

#include "guess/game_code.hpp"
#include "guess/wall_statements.hpp"

namespace cellbake {

/// Something that may block.
struct Doubt {
    /// What is on the layers of this name, or else what --not-solid would match by it.
    enum Kind { tiles, shapes, tileObjects, things };

    Kind kind;
    std::string name;
    std::string evidence;
    bool blocks; ///< The guess, or the user's answer.
};

/// The likeliest first.
std::vector<Doubt> findDoubts(const ProjectFacts& maps, const WallStatements& stated, const GameCode& code);

} // namespace cellbake
