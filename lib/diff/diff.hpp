#pragma once

#include "compare/difference.hpp"
#include "core/workers.hpp"
#include "loader/baked_map.hpp"

namespace cellbake::diff {

/// Empty exactly when a game could not tell the maps apart, however each was cut up and stored.
/// Throws an Error when a file of either is missing or damaged.
compare::Difference compareBakes(const loader::BakedMap& before, const loader::BakedMap& after,
                                 Workers& workers);

} // namespace cellbake::diff
