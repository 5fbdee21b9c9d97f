// Files that can also be listed, as the tools need. Tests put a tree in memory in place of the disk.
#pragma once

#include "core/file_source.hpp"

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

} // namespace cellbake
