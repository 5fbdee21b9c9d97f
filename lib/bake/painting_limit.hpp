// A folder paints all that its map draws. A pack paints only what is distinct, so its map may be far larger.
#pragma once

#include "pack/stacks.hpp"

namespace cellbake {

/// Whether painting every sprite of the planes would pass the limit.
bool isVast(const Scene& scene);

/// Throws when the scene is vast, unless it is for a pack that can list its blocks.
void checkDrawing(const Scene& scene, bool isPack);

/// These throw when even the distinct things are too much to paint.
void checkPainting(const Stacks& stacks);
void checkAnimated(const Slices& slices);

} // namespace cellbake
