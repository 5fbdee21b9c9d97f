// What a user should hear about a bake that went well.
#pragma once

#include "scene/scene.hpp"
#include "tiled/model.hpp"
#include "tiled/reading.hpp"

namespace cellbake {

/// When nothing went high, names the options that would have sent something there.
void noteUnusedHighRules(const std::vector<tiled::Map>& maps, const Scene& scene, tiled::Reading& reading);

/// A single stage removes the files of the others when they no longer fit.
void noteDroppedStages(const std::optional<Manifest>& previous, const Manifest& manifest,
                       tiled::Reading& reading);

/// Names what this output uses that the plain Flame loader does not know.
void noteWhatFlameIgnores(const Scene& scene, const Manifest& manifest, tiled::Reading& reading);

} // namespace cellbake
