#pragma once

#include "lint/level.hpp"

namespace cellbake::lint {

/// A place where a path runs between two walls.
struct Narrows {
    Segment across;
    const Wall *one, *other;
};

/// The narrowest place of a path that keeps clear of the walls. Of equal places, the last.
/// Nothing when the path runs through open country.
std::optional<Narrows> narrowestOf(const Level& level, const std::vector<std::vector<Vec2>>& legs);

} // namespace cellbake::lint
