// A baked folder or pack, read whole.
#pragma once

#include "compare/contents.hpp"
#include "core/file_source.hpp"
#include "core/workers.hpp"
#include "format/build_record.hpp"
#include "format/objects.hpp"
#include "loader/block_reader.hpp"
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
    std::shared_ptr<const FileSource> source; ///< Where the manifest is.
    FullManifest manifest;
    std::vector<FolderFile> files{}; ///< Those that the manifest lists, by name. An unreadable one is empty.

    std::shared_ptr<const FileSource> listed{};          ///< Where the files that it lists are.
    std::shared_ptr<const loader::BlockReader> blocks{}; ///< Null unless this is a pack of blocks.
    compare::LiveFiles live{};
    Hash wallsHash =
        hashBytes(std::string_view()); ///< Of all.walls, which counts as empty when there is none.

    Rect pictureRectOf(Cell cell) const {
        return Grid{manifest.layout.cell}.rectOf(cell).grown(manifest.layout.bleed);
    }
    compare::Contents contents() const;
    const FolderFile* find(std::string_view name) const;
    /// Null when the folder has no such atlas, or it cannot be read.
    const FolderFile* atlasOf(const Animation& animation) const;
};

/// Reports missing, changed, unreadable and stray files. A changed file is still read, so that what is wrong
/// inside it is found too. Nothing when there is no usable manifest.
std::optional<Folder> readFolder(const Path& path, Workers& workers, Findings& findings);

} // namespace cellbake
