// Decides which maps a run bakes, and into which folders.
#pragma once

#include "bake/bake.hpp"

namespace cellbake {

struct PlanRequest {
    std::vector<Path> inputs;
    Path output;
    BakeOptions options; ///< Its image roots are relative to the working directory.
    /// When `output` is a project's: all that belongs there. `inputs` then choose among these maps.
    std::vector<Path> projectInputs;
};

struct Plan {
    std::vector<BakeJob> jobs;
    bool isBatch = false;
    std::set<Path> looked; ///< What was read to make the plan.
    /// Baked subfolders that no map of a whole folder or project accounts for.
    std::vector<Path> orphans;
};

Plan makePlan(const PlanRequest& request, Workers& workers);

} // namespace cellbake
