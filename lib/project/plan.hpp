// Decides which maps a run bakes, and under which names.
#pragma once

#include "core/workers.hpp"
#include "project/config_file.hpp"
#include "project/discovery.hpp"

namespace cellbake {

struct PlanRequest {
    std::vector<Path> inputs; ///< None for all of the project.
    std::optional<Config> config;
    /// Whether `inputs` choose among the project's maps, each of which keeps the name that it has there.
    bool isWithinProject = false;
};

struct PlannedMap {
    Path input;
    std::string name;                ///< Of its place in the output, or `noSubfolder`.
    std::vector<std::size_t> tables; ///< The project's tables that cover it, in order.
    bool isNamedByTable = false;
};

struct Plan {
    std::vector<PlannedMap> maps;
    std::vector<PlannedMap> unasked{}; ///< The others among which they got their names.
    /// Whether those two are all that belong in the output, so that any other there is left over.
    bool knowsWholeOutput = false;
    std::vector<std::string> notes{};
};

/// Throws an Error when the inputs hold no map, or the project gives two maps one name.
Plan makePlan(const PlanRequest& request, Workers& workers, SearchLog& log);

} // namespace cellbake
