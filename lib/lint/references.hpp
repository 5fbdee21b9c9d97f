#pragma once

#include "lint/level.hpp"
#include "lint/lint.hpp"

namespace cellbake::lint {

/// Finds the properties that lead to no object, no file, no map of the project, or no entity there.
void findDangling(const Level& level, const Job& job, FileFinder& finder, Findings& findings);

} // namespace cellbake::lint
