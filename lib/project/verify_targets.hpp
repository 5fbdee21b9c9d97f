// Decides which folders and packs `verify` checks, and against which maps.
#pragma once

#include "project/jobs.hpp"

#include <set>

namespace cellbake {

struct VerifyRequest {
    Path folder;   ///< Empty for the project of cellbake.toml.
    Request build; ///< The sources, and which cellbake.toml names them.
    Path picture;

    bool isProject() const { return folder.empty(); }
    bool namesConfig() const { return !build.config.empty() || build.ignoresConfig; }
};

struct VerifyTarget {
    Path folder; ///< Or a pack.
    std::optional<Path> source{};
    std::optional<BakeOptions> options{}; ///< What cellbake.toml now asks for.
    bool isInBatch = false;
    Path picture{}; ///< Empty for none.
};

struct VerifyTargets {
    std::vector<VerifyTarget> toCheck;
    /// What was once baked into the output, and no map accounts for any more.
    std::set<Path> orphans;
};

/// `plan` is asked for the jobs, if there are sources. Throws an Error when the maps cannot be found, or a
/// picture would replace a file that must stay.
VerifyTargets findTargets(const VerifyRequest& request, const std::function<Jobs(const Setup&)>& plan);

} // namespace cellbake
