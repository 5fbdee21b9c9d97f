#pragma once

#include "lint/level.hpp"

namespace cellbake::lint {

/// A designer draws a rock and the walls of a room with the same closed shape. This turns the solids that
/// are rooms into lines, going by their size and by what stands in them.
void hollowOutRooms(Level& level);

} // namespace cellbake::lint
