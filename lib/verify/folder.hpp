// A baked folder as it lies on disk.
#pragma once

#include "core/file_source.hpp"
#include "core/workers.hpp"
#include "format/build_record.hpp"
#include "format/objects.hpp"
#include "verify/findings.hpp"

namespace cellbake {

struct FolderFile {
    std::string name;
    FileName parsed;
    std::optional<Size> imageSize{};
    std::vector<Animation> animations{};
    CellObjects objects{};
};

struct Folder {
    std::shared_ptr<const FileSource> source;
    FullManifest manifest;
    std::vector<FolderFile> files{}; ///< Those that the manifest lists, by name. An unreadable one is empty.

    const FolderFile* find(std::string_view name) const;
    /// Null when the folder has no such atlas, or it cannot be read.
    const FolderFile* atlasOf(const Animation& animation) const;
};

/// Reports missing, changed, unreadable and stray files. A changed file is still read, so that what is wrong
/// inside it is found too. Nothing when there is no usable manifest.
std::optional<Folder> readFolder(const Path& path, Workers& workers, Findings& findings);

} // namespace cellbake
