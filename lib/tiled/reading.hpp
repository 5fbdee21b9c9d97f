#pragma once

#include "core/file_finder.hpp"
#include "core/workers.hpp"

#include <algorithm>
#include <memory>
#include <set>
#include <vector>

namespace cellbake::tiled {

/// What reading one input leaves behind besides its maps. It stays useful when reading fails.
struct Reading {
    Workers& workers;
    /// The maps of a batch share one.
    std::shared_ptr<FileFinder> finder = std::make_shared<FileFinder>();
    std::set<Path> filesRead{};
    std::set<Path> filesMissed{}; ///< Looked for in vain; their arrival may change the result.
    std::vector<std::string> notes{};

    /// The file, in whatever letter case it has on disk, recorded as read or missed.
    std::optional<Path> find(const Path& path) {
        auto found = finder->find(path);
        (found ? filesRead : filesMissed).insert(found.value_or(path));
        return found;
    }

    void note(std::string text) {
        if (std::find(notes.begin(), notes.end(), text) == notes.end())
            notes.push_back(std::move(text));
    }
};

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
