#include "core/file_tree.hpp"

#include "core/error.hpp"
#include "core/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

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

std::optional<Path> FileFinder::find(const Path& path) {
    if (tree_->kindOf(utf8(path)) == EntryKind::file)
        return path;
    auto found = findEntry(path);
    return found && tree_->kindOf(utf8(*found)) == EntryKind::file ? found : std::nullopt;
}

const FileFinder::Listing& FileFinder::list(const Path& folder) {
    const std::lock_guard lock(mutex_);
    const auto [listing, isNew] = listings_.try_emplace(folder);
    if (isNew)
        for (const TreeEntry& entry : tree_->list(utf8(folder)))
            listing->second.emplace(folded(entry.name), pathFromUtf8(entry.name));
    return listing->second;
}

const std::vector<Path>& FileFinder::listEndingIn(const Path& folder, const std::string& ending) {
    const Listing& listing = list(folder);
    const std::lock_guard lock(mutex_);
    const auto [selection, isNew] = selections_.try_emplace({folder, ending});
    if (isNew) {
        for (const auto& [name, file] : listing)
            if (name.ends_with(ending) && !isHidden(file))
                selection->second.push_back(folder / file);
        std::sort(selection->second.begin(), selection->second.end());
    }
    return selection->second;
}

std::optional<Path> FileFinder::findEntry(const Path& path) {
    if (path.empty() || tree_->kindOf(utf8(path)) != EntryKind::none)
        return path;
    const auto folder = path.has_relative_path() ? findEntry(path.parent_path()) : std::nullopt;
    if (!folder)
        return std::nullopt;
    const auto [first, last] = list(*folder).equal_range(folded(utf8(path.filename())));
    if (first == last)
        return std::nullopt;
    if (const auto second = std::next(first); second != last)
        throw Error(displayName(path), fmt::format("could mean {} or {}; correct the letter case",
                                                   utf8(first->second), utf8(second->second)));
    return *folder / first->second;
}

} // namespace cellbake
