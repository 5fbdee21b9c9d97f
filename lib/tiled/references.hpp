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

/// Whether `reference` names one place wherever it is written: an absolute path of any system, or a URL.
inline bool isAbsolute(std::string_view reference) {
    return reference.starts_with('/') || reference.find(':') < reference.find('/');
}

/// `reference` as a file in the folder `to` would write it. An absolute one stays as it is.
inline std::string rebased(const std::string& reference, const Path& from, const Path& to) {
    if (reference.empty() || isAbsolute(reference))
        return reference;
    return relativeName(referredPath(from, reference), to);
}

} // namespace cellbake::tiled
