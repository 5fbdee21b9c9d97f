// Bakes one map or world into one folder.
#pragma once

#include "bake/output_folder.hpp"
#include "scene/source_images.hpp"
#include "scene/suggestions.hpp"
#include "tiled/reading.hpp"

namespace cellbake {

struct BakeJob {
    Path input, output;
    BakeOptions options{};
    /// The files of the other stages stay as they are, if they were made with the same options.
    std::set<Stage> stages{Stage::slice, Stage::compose, Stage::anim, Stage::objxml};
    bool writesTiledMaps = false;
};

struct BakeReport {
    FolderChanges changes;
    std::set<Suggestion> unmatchedOptions;
    std::vector<std::pair<std::string, double>> milliseconds; ///< Each step, in order.
};

/// Called from any thread with the share of the files that is done, from 0 to 1.
using Progress = std::function<void(double)>;

/// Throws an Error. After bad input the folder is as it was. Notes and the files read go to `reading`.
BakeReport bake(const BakeJob& job, SourceImages& images, tiled::Reading& reading,
                const Progress& progress = {});

} // namespace cellbake
