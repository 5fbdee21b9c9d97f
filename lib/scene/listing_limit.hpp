#pragma once

#include "scene/scene.hpp"

namespace cellbake {

/// Throws when the object cells would list more things than the limit. A thing counts once for each cell that
/// lists it.
void checkListings(const Scene& scene);

} // namespace cellbake
