// What --json prints.
#pragma once

#include "outcome.hpp"
#include "verify/findings.hpp"

namespace cellbake::cli {

struct FolderFindings {
    Path folder;
    std::vector<Finding> findings;
};

/// `errors` are those that belong to no one map.
std::string buildJson(const std::vector<Outcome>& outcomes, const std::vector<Error>& errors);
std::string verifyJson(const std::vector<FolderFindings>& folders, const std::vector<Error>& errors);

} // namespace cellbake::cli
