// What a user should hear about a bake that went well.
#pragma once

#include "core/notes.hpp"
#include "format/build_record.hpp"
#include "scene/scene.hpp"
#include "tiled/model.hpp"

namespace cellbake {

/// When nothing went high, names the options that would have sent something there.
void noteUnusedHighRules(const std::vector<tiled::Map>& maps, const Scene& scene, Notes& notes);

/// Names the classes of shapes that became walls only by default, or says that there is no wall at all.
void noteWalls(const Scene& scene, Notes& notes);

/// A single stage removes the files of the others when they no longer fit.
void noteDroppedStages(const std::optional<FullManifest>& last, const FullManifest& manifest, Notes& notes);

/// Names what this output uses that the old Flame loader does not know.
void noteWhatFlameIgnores(const Scene& scene, const Manifest& manifest, Notes& notes);

} // namespace cellbake
