// What the result of one bake depends on: the files that it read, and those that it would read if they
// appeared. A missing file cannot be watched by name, since it may appear in any letter case and a
// .tiled-project may have any name. So the folder in which it would appear is watched instead. A depfile
// tells Make and Ninja the same.
#pragma once

#include "bake/bake.hpp"
#include "core/file_tree.hpp"
#include "core/files.hpp"
#include "core/os.hpp"
#include <set>
#include <vector>

namespace cellbake {

/// How the baking of one map went.
struct Outcome {
    BakeJob job;
    BakeReport report{};
    std::optional<Error> error{};
    std::vector<std::string> notes{};
    std::set<Path> filesRead{}, filesMissed{};
    /// The output folder and its manifest as the bake left them.
    os::FileVersion folderVersion{}, manifestVersion{};
};

class Dependencies {
public:
    /// `finder` is the one that the bake used, which remembers the folders as they were.
    Dependencies(const Outcome& outcome, FileFinder& finder);

    const std::set<Path>& filesRead() const { return read_; }

    /// Adds the files and folders whose change could outdate the bake.
    void addWatched(std::set<Path>& paths, FileFinder& finder) const;
    /// Whether the `changed` paths, which are among those watched, do outdate it.
    bool isOutdatedBy(const std::set<Path>& changed, FileFinder& finder) const;

    /// Adds the folders that a depfile lists beside `filesRead`.
    void addFoldersForDepfile(std::set<Path>& paths, FileFinder& finder) const;

private:
    bool findsNewFile(FileFinder& finder) const;
    bool isOutputDamaged() const;

    std::set<Path> read_, missed_;
    std::set<Path> mapFolders_;             ///< Where the search for a .tiled-project starts.
    std::map<Path, std::set<Path>> listed_; ///< The folders that a world's patterns search, with their names.
    Path output_;
    os::FileVersion folderVersion_, manifestVersion_;
    std::size_t fileCount_;
    bool isPack_, hasFailed_;
};

/// Adds the folders in which a new file would be found by a search upward from `start`, which now ends at
/// `found`. Make and Ninja run the bake after any change in these, so far folders are left out.
void addSearchedFolders(std::set<Path>& paths, const Path& start, const std::optional<Path>& found);

/// The deepest folder on the way to `missing` that exists, in any letter case.
Path nearestFolder(const Path& missing, FileFinder& finder);

/// Creates the file if it is missing, and sets its time to now.
void touch(const Path& file);

/// Also makes each target newer than the `sources`, or Make would bake again and again after a save that
/// changed no output.
void writeDepfile(const Path& depfile, const std::vector<Path>& targets, const std::set<Path>& sources);

/// Ninja and CMake change their own folder in every build, so a bake that depended on it would never rest.
bool isBuildFolder(const Path& path);

} // namespace cellbake
