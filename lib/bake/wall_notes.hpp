#pragma once

#include "core/notes.hpp"
#include "scene/scene.hpp"

namespace cellbake {

/// Names the classes of shapes that became walls only by default, or says that there is no wall at all.
void noteWalls(const Scene& scene, Notes& notes);

} // namespace cellbake
