#pragma once

#include "core/files.hpp"

#include <vector>

namespace cellbake::tiled {

/// The nearest .tiled-project in or above `folder`. Of several in one place, the first that lists `folder`.
std::optional<Path> findProject(const Path& folder);

/// The folders that a project lists.
std::vector<Path> projectFolders(const Path& project);

} // namespace cellbake::tiled
