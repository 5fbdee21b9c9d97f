#pragma once

#include "core/file_tree.hpp"
#include "verify/folder.hpp"

namespace cellbake {

struct Verdict {
    std::vector<Finding> findings;
    std::optional<Folder> folder; ///< Absent when there is no usable manifest.
};

/// Checks the folder as it lies on disk and, given its `source`, that it is true to that and up to date.
/// Throws only when it cannot judge: there is no such folder, its format is newer, or the source is bad.
Verdict verify(const Path& path, const std::optional<Path>& source, InputFiles& files, Workers& workers);

} // namespace cellbake
