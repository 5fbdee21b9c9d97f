#pragma once

#include "scene/scene.hpp"

namespace cellbake {

/// Throws when the cells would list more in all than the limit, each thing counting once for each of its
/// cells.
void checkListings(const Scene& scene);

} // namespace cellbake
