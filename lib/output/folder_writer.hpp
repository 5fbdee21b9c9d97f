// Marks the manifest as unfinished before it changes a folder, and writes the real one last. So if a run is
// stopped, nobody takes half of it for a good bake.
#pragma once

#include "output/output_tree.hpp"
#include "output/survey.hpp"

#include <mutex>

namespace cellbake {

class FolderWriter {
public:
    FolderWriter(OutputTree& folder, const Survey& survey) : folder_(folder), survey_(survey) {}

    /// Writes only when the folder does not hold these bytes already. `madeFrom` is an image's fingerprint.
    /// Safe to call from any thread.
    void put(const std::string& name, std::string_view bytes, Hash madeFrom);

    /// Adds what was put to `manifest`, removes the files that it does not list, and writes it.
    OutputChanges commit(FullManifest& manifest);

private:
    void markUnfinished();

    OutputTree& folder_;
    const Survey& survey_;
    std::mutex mutex_;
    bool isUnfinished_ = false;
    FullManifest added_;
    OutputChanges changes_;
};

} // namespace cellbake
