#pragma once

#include "core/file_tree.hpp"
#include "core/files.hpp"
#include "core/unicode.hpp"

#include <map>
#include <memory>
#include <mutex>

namespace cellbake {

/// Looks files up, listing each folder at most once. Safe to use from any thread.
class FileFinder {
public:
    explicit FileFinder(std::shared_ptr<const FileTree> tree = std::make_shared<DiskTree>())
        : tree_(std::move(tree)) {}

    const FileTree& tree() const { return *tree_; }

    /// A folder's entries, by their name as `folded` spells it.
    using Listing = std::multimap<std::string, Path, std::less<>>;

    /// The file as Windows and macOS would find it: letter case and Unicode form need not match.
    /// Throws when two files match.
    std::optional<Path> find(const Path& path);

    /// The same for a file or a folder.
    std::optional<Path> findEntry(const Path& path);

    /// Empty for a folder that cannot be read.
    const Listing& list(const Path& folder);
    /// The sorted paths of the entries whose folded name ends in `ending`. Hidden entries are left out.
    const std::vector<Path>& listEndingIn(const Path& folder, const std::string& ending);

private:
    std::shared_ptr<const FileTree> tree_;
    std::mutex mutex_;
    std::map<Path, Listing> listings_;
    std::map<std::pair<Path, std::string>, std::vector<Path>> selections_;
};

inline std::optional<Path> findFile(const Path& path) {
    return FileFinder().find(path);
}

} // namespace cellbake
