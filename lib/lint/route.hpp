#pragma once

#include "lint/region.hpp"

namespace cellbake::lint {

/// A short, taut path within `region` from `start` to one of `goals`. Empty when it can get to none.
std::vector<Vec2> route(const Region& region, const Spot& start, const std::vector<Stretch>& goals);

} // namespace cellbake::lint
