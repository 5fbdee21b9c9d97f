#include "output/folder_writer.hpp"

namespace cellbake {

void FolderWriter::markUnfinished() {
    if (!isUnfinished_)
        folder_.replace(manifestName, unfinishedManifest(survey_.tiledFiles));
    isUnfinished_ = true;
}

void FolderWriter::put(const std::string& name, std::string_view bytes, Hash madeFrom) {
    const FileRecord file = FileRecord::of(bytes);
    const auto old = survey_.ownFiles.find(name);
    {
        const std::lock_guard lock(mutex_);
        added_.files.emplace(name, file);
        if (madeFrom != 0)
            added_.record.madeFrom.emplace(name, madeFrom);
        if (old != survey_.ownFiles.end() && old->second == file)
            return;
        markUnfinished();
        ++changes_.written;
    }
    // Writing into the old file would also change whatever it is linked to.
    if (old != survey_.ownFiles.end())
        folder_.remove(name);
    folder_.write(name, bytes);
}

OutputChanges FolderWriter::commit(FullManifest& manifest) {
    manifest.files.merge(added_.files);
    manifest.record.madeFrom.merge(added_.record.madeFrom);
    for (const auto& [name, file] : survey_.ownFiles) {
        if (manifest.files.contains(name))
            continue;
        markUnfinished();
        folder_.remove(name);
        ++changes_.removed;
    }
    for (const auto& [name, file] : manifest.files)
        changes_.bytes += file.bytes;
    changes_.files = manifest.files.size();

    const std::string text = writeManifest(manifest, manifest.record);
    // Replacing the manifest also clears away the temporary one of a run that was killed.
    const bool hasLeftover = std::count(survey_.otherFiles.begin(), survey_.otherFiles.end(),
                                        std::string(manifestName) + ".tmp") > 0;
    if (isUnfinished_ || hasLeftover || text != survey_.manifestText)
        folder_.replace(manifestName, text);
    return changes_;
}

} // namespace cellbake
