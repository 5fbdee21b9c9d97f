#pragma once

#include "compare/difference.hpp"
#include "core/workers.hpp"
#include "image/image.hpp"
#include "loader/baked_map.hpp"

namespace cellbake::diff {

/// A row for each place that changed, with the old map on the left and the new one on the right.
/// Where no change has a place, or one of the maps is null, there is one row with the whole map.
Image drawDifference(const loader::BakedMap* before, const loader::BakedMap* after,
                     const compare::Difference& difference, Workers& workers);

} // namespace cellbake::diff
