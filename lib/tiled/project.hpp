#pragma once

#include "core/file_tree.hpp"

#include <vector>

namespace cellbake::tiled {

/// All the .tiled-project files of the nearest folder, from `folder` up, that has any.
std::vector<Path> nearestProjects(const Path& folder, FileFinder& finder);

/// The nearest .tiled-project in or above `folder`. Of several in one place, the first that lists `folder`.
std::optional<Path> findProject(const Path& folder, FileFinder& finder);

inline std::optional<Path> findProject(const Path& folder) {
    FileFinder finder;
    return findProject(folder, finder);
}

/// The folders that a project lists.
std::vector<Path> projectFolders(const Path& project, const FileSource& files = DiskTree());

} // namespace cellbake::tiled
