#include "core/file_tree.hpp"

namespace cellbake {

namespace fs = std::filesystem;

EntryKind DiskTree::kindOf(const std::string& name) const {
    std::error_code ignored;
    const fs::file_status status = fs::status(pathOf(name), ignored);
    if (!fs::exists(status))
        return EntryKind::none;
    return fs::is_regular_file(status) ? EntryKind::file
           : fs::is_directory(status)  ? EntryKind::folder
                                       : EntryKind::other;
}

std::vector<TreeEntry> DiskTree::list(const std::string& folder) const {
    const Path path = pathOf(folder);
    std::vector<TreeEntry> entries;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(path.empty() ? "." : path, ignored))
        entries.push_back({utf8(entry.path().filename()), entry.is_symlink(ignored)        ? EntryKind::link
                                                          : entry.is_regular_file(ignored) ? EntryKind::file
                                                          : entry.is_directory(ignored)    ? EntryKind::folder
                                                                                        : EntryKind::other});
    return entries;
}

} // namespace cellbake
