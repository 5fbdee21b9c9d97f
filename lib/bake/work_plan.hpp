// Decides, from fingerprints alone, which files of the last run stay and which must be made.
#pragma once

#include "bake/atlases.hpp"
#include "compose/slices.hpp"
#include "output/folder_writer.hpp"

namespace cellbake {

struct WorkPlan {
    /// The next manifest, so far with only the files that stay.
    FullManifest manifest;

    /// The pictures to make. Each entry lists slices that look alike, which are painted and encoded once.
    std::vector<std::vector<const Slice*>> pictures;
    struct Repeating {
        std::size_t plane;
        Hash fingerprint;
    };
    std::vector<Repeating> repeatingImages;
    std::vector<const Slice*> animated;
    /// The atlases of sprites that must be made. Absent when the .objXml files are not made.
    std::optional<Atlases> sprites;
    Atlases stocks; ///< The same for the tiles of live layers.

    std::vector<bool> neededLooks; ///< By look: whether making all this needs its pixels.
};

/// Plans the work of `stages`. The files of other stages stay if they are whole, and were made with the same
/// options and planes.
WorkPlan planWork(const Slices& slices, const std::set<Stage>& stages, const Survey& survey);

/// A hash of all the input of a pack. `plan` must have been made for an empty output.
Hash fingerprintOf(const WorkPlan& plan, const Scene& scene);

/// If the folder has this image whole and with the same fingerprint, lists it in `manifest` and returns true.
bool keepImage(FullManifest& manifest, const Survey& survey, const std::string& name, Hash fingerprint);

} // namespace cellbake
