// The files that a run writes outside its baked folders, at paths that the user names. A slip in such a path
// must not cost the user a file.
#pragma once

#include "core/files.hpp"

#include <set>

namespace cellbake {

enum class SideFile { picture, depfile, stamp };

/// Throws an Error when `path` is one of `filesRead`, has a name that a baked folder uses, or holds anything
/// but a depfile, or a picture that `writeSideFile` wrote. A stamp may be of any kind, since only its time
/// changes.
void checkSideFile(const Path& path, SideFile kind, const std::set<Path>& filesRead = {});

/// Checks the path, creates its folder, and writes the file.
void writeSideFile(const Path& path, SideFile kind, std::string_view bytes,
                   const std::set<Path>& filesRead = {});

/// Where one map of a batch is drawn: `review.png` gives `review-town.png`, and any other path is a folder.
Path pictureOfMap(const Path& picture, const std::string& mapName);

} // namespace cellbake
