// The folder that a run writes. It is locked for the run, and changes only between an unfinished manifest
// and a finished one, so that whatever stops the run, nobody takes the folder for good.
#pragma once

#include "bake/new_folder.hpp"
#include "core/os.hpp"
#include "core/workers.hpp"
#include "format/manifest.hpp"

#include <mutex>

namespace cellbake {

struct FolderChanges {
    std::size_t files = 0, written = 0, removed = 0; ///< All without the manifest.
    std::uint64_t bytes = 0;
};

class OutputFolder {
public:
    /// Creates the folder and waits for its lock. If nothing is then written, what was created is removed.
    explicit OutputFolder(const Path& path);
    ~OutputFolder();

    /// Reads what is there. Throws when it is someone else's, or of a newer format.
    void survey(Workers& workers);

    /// Other output is repaired, but a Tiled file that is not as we left it holds somebody's work. From here
    /// on it counts as theirs, and keeps its tilesets. Throws when it is among the `wanted` names, which come
    /// with their new text.
    void protectTiledFiles(const std::vector<std::pair<std::string, std::string>>& wanted);

    /// Throws when one of `sources` has a name of ours in this folder, and so would be replaced or removed.
    void refuseToHold(const std::set<Path>& sources) const;

    /// That of the last run, when that finished.
    const std::optional<Manifest>& previous() const { return previous_; }

    // The next three add a file to this run's output, and are safe to call from any thread.

    /// Keeps an intact file, if it was made from the same things.
    bool keepIfFrom(const std::string& name, Hash from);
    /// Keeps all the files of a stage of the last run, if all are intact.
    bool keepStage(Stage stage);
    /// Writes only when the disk does not hold these bytes already.
    void put(const std::string& name, std::string_view bytes, Hash from = 0);

    /// Removes our files that this run has not added, and records the rest in `manifest`.
    FolderChanges finish(Manifest& manifest);

private:
    /// Whether the file is on disk as the last run recorded it.
    bool isIntact(std::string_view name) const;
    void markUnfinished();
    void record(const std::string& name, const FileRecord& file);

    Path path_;
    NewFolder created_;
    std::optional<os::FolderLock> lock_;
    std::string previousText_;
    std::optional<Manifest> previous_;
    /// The files that have names of ours; without a record when they are links or cannot be read.
    std::map<std::string, std::optional<FileRecord>, std::less<>> onDisk_;
    bool hasLeftoverManifest_ = false;
    std::set<Hash> ourTiledFiles_;

    std::mutex mutex_;
    bool isUnfinished_ = false;
    std::map<std::string, FileRecord, std::less<>> added_;
    FolderChanges changes_;
};

} // namespace cellbake
