// How one of Tiled's files names another.
#pragma once

#include "core/paths.hpp"

#include <algorithm>

namespace cellbake::tiled {

/// Where `reference`, written in a file in `folder`, points.
inline Path referredPath(const Path& folder, std::string reference) {
    std::replace(reference.begin(), reference.end(), '\\', '/');
    if (reference.starts_with("file:///"))
        reference.erase(
            0, reference.find(':', 5) == 9 ? 8 : 7); // Before a drive letter, the third slash goes too.
    return (folder / pathFromUtf8(reference)).lexically_normal();
}

/// `reference` as a file in the folder `to` would write it. An absolute path or a URL stays as it is.
inline std::string rebased(const std::string& reference, const Path& from, const Path& to) {
    if (reference.empty() || reference.starts_with('/') || reference.find(':') < reference.find('/'))
        return reference;
    return relativeName(referredPath(from, reference), to);
}

} // namespace cellbake::tiled
