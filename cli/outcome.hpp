#pragma once

#include "bake/bake.hpp"

namespace cellbake::cli {

/// How the baking of one map went.
struct Outcome {
    BakeJob job;
    BakeReport report{};
    std::optional<Error> error{};
    std::vector<std::string> notes{};
    std::set<Path> filesRead{}, filesMissed{};
};

} // namespace cellbake::cli
