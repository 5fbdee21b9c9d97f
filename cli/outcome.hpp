#pragma once

#include "bake/bake.hpp"
#include "console.hpp"
#include "core/os.hpp"

namespace cellbake::cli {

/// How the baking of one map went.
struct Outcome {
    BakeJob job;
    BakeReport report{};
    std::optional<Error> error{};
    std::vector<std::string> notes{};
    std::set<Path> filesRead{}, filesMissed{};
    /// The output folder and its manifest as the bake left them.
    os::FileVersion folderVersion{}, manifestVersion{};
};

/// Never throws: a failure is in the outcome.
Outcome bakeOne(const BakeJob& job, InputFiles files, SourceImages& images, Workers& workers);

void printOutcome(const Outcome& outcome, bool isBatch, Console& console);

} // namespace cellbake::cli
