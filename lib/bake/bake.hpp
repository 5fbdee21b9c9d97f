// Bakes one map or world into one folder or pack.
#pragma once

#include "core/file_tree.hpp"
#include "core/notes.hpp"
#include "core/workers.hpp"
#include "format/names.hpp"
#include "guess/unmatched_options.hpp"
#include "output/output_tree.hpp"
#include "scene/source_images.hpp"

namespace cellbake {

struct BakeJob {
    Path input, output;
    BakeOptions options{};
    /// The files of the other stages stay as they are, if they were made with the same options.
    std::set<Stage> stages{Stage::slice, Stage::compose, Stage::anim, Stage::objxml};
    bool writesTiledMaps = false;
    bool isPack = false; ///< Then `output` is a file, and all stages run.
    /// Whether to note what the old Flame loader cannot play.
    bool isForFlame = false;
    /// Called from any thread with the share of the work that is done, from 0 to 1.
    std::function<void(double)> progress{};
};

struct BakeReport {
    OutputChanges changes;
    std::optional<std::set<OptionValue>> matchedOptions;      ///< Nothing if no scene was built.
    std::vector<std::pair<std::string, double>> milliseconds; ///< Each step, in order.
};

/// Throws an Error. After bad input the output is as it was.
BakeReport bake(const BakeJob& job, InputFiles& files, SourceImages& images, Workers& workers, Notes& notes);

/// The same, with `folder` in place of the output folder, or of the folder that holds the pack.
BakeReport bakeInto(OutputTree& folder, const BakeJob& job, InputFiles& files, SourceImages& images,
                    Workers& workers, Notes& notes);

} // namespace cellbake
