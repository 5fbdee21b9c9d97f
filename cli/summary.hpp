// What --json prints.
#pragma once

#include "outcome.hpp"
#include "remarks.hpp"
#include "verify/findings.hpp"

namespace cellbake::cli {

struct FolderFindings {
    Path folder;
    std::vector<Finding> findings;
};

std::string buildJson(const std::vector<Outcome>& outcomes, const Remarks& remarks);
std::string verifyJson(const std::vector<FolderFindings>& folders, const Remarks& remarks);

} // namespace cellbake::cli
