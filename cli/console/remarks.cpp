#include "console/remarks.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

namespace cellbake::cli {

void Remarks::tellLeftOut(const SearchLog& log) {
    constexpr std::size_t mostLinesForOneReason = 3;
    std::map<std::pair<Path, std::string>, std::vector<std::string>> byFolderAndReason;
    for (const auto& [path, reason] : log.leftOut)
        byFolderAndReason[{path.parent_path(), reason}].push_back(utf8(path.filename()));
    for (const auto& [key, names] : byFolderAndReason) {
        const auto& [folder, reason] = key;
        if (names.size() > mostLinesForOneReason)
            console_.note(fmt::format("left out {} files of {} ({}); for each, {}", names.size(),
                                      displayName(folder), joinedWith(names, ", "), reason));
        else
            for (const std::string& name : names)
                console_.note(
                    fmt::format("left out {}: {}", displayName(folder / pathFromUtf8(name)), reason));
    }
    leftOut_ = log.leftOut;
    for (const Path& path : log.excluded)
        leftOut_.emplace(path, "cellbake.toml excludes it");
}

Jobs planJobs(const Setup& setup, Workers& workers, Remarks& remarks) {
    SearchLog log;
    Jobs jobs;
    try {
        jobs = planJobs(setup, workers, log);
    } catch (const Error&) {
        remarks.tellLeftOut(log);
        throw;
    }
    remarks.tellLeftOut(log);
    for (const std::string& note : jobs.notes)
        remarks.note(note);
    return jobs;
}

} // namespace cellbake::cli
