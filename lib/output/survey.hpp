// What an output folder holds before a run changes it.
#pragma once

#include "core/file_tree.hpp"
#include "core/workers.hpp"
#include "format/build_record.hpp"

namespace cellbake {

struct Survey {
    std::string manifestText;
    std::optional<FullManifest> last; ///< Absent when there was no run before, or it did not finish.
    /// The files that have names of cellbake's, which a run may replace or remove. A link or an unreadable
    /// file has no record.
    std::map<std::string, std::optional<FileRecord>, std::less<>> ownFiles;
    std::vector<std::string> otherFiles;
    /// The hashes of the Tiled files that cellbake wrote here, or is about to write.
    std::set<Hash> tiledFiles;

    /// Whether the file is there as the last run recorded it.
    bool isIntact(std::string_view name) const;
};

/// Throws when the folder holds someone else's output, or a newer format.
Survey surveyFolder(const FileTree& folder, Workers& workers);

} // namespace cellbake
