// The checks. They test what must hold of the files, and share no cutting code with the baker.
#pragma once

#include "scene/scene.hpp"
#include "verify/folder.hpp"

namespace cellbake {

/// Sizes of images, frames inside their atlas, and sprites inside their cell.
void checkImages(const Folder& folder, Findings& findings);

/// Gaps, doubled stretches, wrong ghosts, short edges and pieces outside their cell.
void checkPieces(const Folder& folder, Findings& findings);

/// Each entity is in the index, and whole in every cell that it overlaps.
void checkEntities(const Folder& folder, Findings& findings);

/// No outline is lost, invented, moved or reversed.
void compareOutlines(const Folder& folder, const Scene& scene, Workers& workers, Findings& findings);

/// The layout and the entities are those of the scene.
void compareObjects(const Folder& folder, const Scene& scene, Findings& findings);

/// Every plane of every cell, and every entity's sprite, draws what the scene does, in every frame.
void comparePixels(const Folder& folder, const Scene& scene, Workers& workers, Findings& findings);

/// "object 12", or "an outline of tiles"
inline std::string subjectOf(int id) {
    return id == 0 ? "an outline of tiles" : "object " + std::to_string(id);
}

} // namespace cellbake
