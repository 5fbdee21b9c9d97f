// Brings a baked folder up to date, without replacing or removing somebody's work.
#pragma once

#include "core/file_tree.hpp"
#include "core/workers.hpp"
#include "format/build_record.hpp"
#include "output/output_tree.hpp"

#include <mutex>

namespace cellbake {

/// What an output folder holds before a run changes it.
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

/// The name and the text of each file.
using NamedTexts = std::vector<std::pair<std::string, std::string>>;

/// A split map that is not as cellbake left it has been edited by the user, and must be kept. This takes such
/// files out of the survey's `ownFiles`, and with them all that the user's Tiled files refer to. Throws when
/// an edited file is among the `wanted` ones, which this run would write.
Survey sparingUserMaps(Survey survey, const FileTree& folder, const NamedTexts& wanted);

/// Throws when one of `sources` lies in the folder under a name of cellbake's, and so would be overwritten.
void refuseToOverwrite(const std::set<Path>& sources, const Path& folder, const Survey& survey);

/// Marks the manifest as unfinished before it changes a folder, and writes the real one last. So if a run is
/// stopped, nobody takes half of it for a good bake.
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
