// Files that can also be listed and looked up, as the tools need. Tests put a tree in memory in place of the
// disk.
#pragma once

#include "core/file_source.hpp"
#include "core/files.hpp"
#include "core/unicode.hpp"

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

namespace cellbake {

enum class EntryKind { none, file, folder, link, other };

struct TreeEntry {
    std::string name;
    EntryKind kind;
};

/// Names are paths from the tree's root, in UTF-8 and with forward slashes.
class FileTree : public FileSource {
public:
    /// Follows links, and so never gives `link`.
    virtual EntryKind kindOf(const std::string& name) const = 0;
    /// In no order. Empty for a folder that cannot be read. The root is "".
    virtual std::vector<TreeEntry> list(const std::string& folder) const = 0;
};

class DiskTree : public virtual FileTree {
public:
    /// Without a root, names are relative to the working directory.
    explicit DiskTree(Path root = {}) : root_(std::move(root)) {}

    std::string read(const std::string& name) const override { return readFile(pathOf(name)); }
    std::string describe(const std::string& name) const override { return displayName(pathOf(name)); }
    EntryKind kindOf(const std::string& name) const override;
    std::vector<TreeEntry> list(const std::string& folder) const override;

protected:
    Path pathOf(const std::string& name) const { return name.empty() ? root_ : root_ / pathFromUtf8(name); }

private:
    Path root_;
};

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
