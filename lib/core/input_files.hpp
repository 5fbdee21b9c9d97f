#pragma once

#include "core/file_finder.hpp"

#include <set>

namespace cellbake {

/// Finds and reads the files of one map, and remembers which they were, also when the reading then fails.
/// For one thread at a time.
class InputFiles {
public:
    /// The maps of a batch share one finder.
    explicit InputFiles(std::shared_ptr<FileFinder> finder = std::make_shared<FileFinder>())
        : finder_(std::move(finder)) {}

    /// The file, in whatever letter case it has on disk. It is recorded as used, or as missed.
    std::optional<Path> find(const Path& path) {
        missed.insert(path); // The path stays missed unless it is found in this very spelling.
        auto found = finder_->find(path);
        if (found == path)
            missed.erase(path);
        if (found)
            used.insert(*found);
        return found;
    }
    const FileTree& tree() const { return finder_->tree(); }
    /// For look-ups that must not count as dependencies of the map.
    FileFinder& finder() const { return *finder_; }

    std::set<Path> used;
    std::set<Path> missed; ///< Not found. If one appears later, the result may change.

private:
    std::shared_ptr<FileFinder> finder_;
};

} // namespace cellbake
