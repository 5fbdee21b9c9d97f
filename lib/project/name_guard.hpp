// A game loads a map by its name in the output, and that name depends on which other maps share its file's.
// So a map that comes or goes could hand the name to another map, or leave an old bake under it.
#pragma once

#include "project/jobs.hpp"

namespace cellbake {

/// Why a map must not be baked yet.
struct NameClash {
    Path output; ///< What is in the way.
    std::string message;
};

/// The clashes, by the map's file. It may add a note to `jobs`, and the namesakes that have to be baked
/// along.
std::map<Path, NameClash> guardNames(Jobs& jobs, const Setup& setup, Workers& workers);

} // namespace cellbake
