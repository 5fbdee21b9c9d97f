// Decides, from fingerprints alone, which files of the last run stay and which must be made.
#pragma once

#include "bake/atlases.hpp"
#include "bake/slices.hpp"
#include "output/survey.hpp"

namespace cellbake {

struct WorkPlan {
    /// The next manifest, so far with only the files that stay.
    FullManifest manifest;

    /// Slices that look alike stand together, and are painted and encoded once.
    std::vector<std::vector<const Slice*>> pictures;
    struct Repeating {
        std::size_t plane;
        Hash fingerprint;
    };
    std::vector<Repeating> repeatingImages;
    std::vector<const Slice*> animated;
    /// Present when the .objXml files are made. It lists only the atlases that do not stay.
    std::optional<Atlases> sprites;

    std::vector<bool> neededLooks; ///< By look: whether making all this needs its pixels.
};

/// The files of the other `stages` stay while they are whole and fit the options and the planes.
WorkPlan planWork(const Slices& slices, const std::set<Stage>& stages, const Survey& survey);

/// Of all that a plan which keeps nothing would make.
Hash fingerprintOf(const WorkPlan& plan, const Scene& scene);

/// Lists the image in `manifest`, if the folder has it whole and painted from the same things.
bool keepImage(FullManifest& manifest, const Survey& survey, const std::string& name, Hash fingerprint);

} // namespace cellbake
