#include "core/file_finder.hpp"

#include "core/error.hpp"
#include "core/unicode.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace fs = std::filesystem;

std::optional<Path> FileFinder::find(const Path& path) {
    std::error_code ignored;
    auto found = findEntry(path);
    return found && fs::is_regular_file(*found, ignored) ? found : std::nullopt;
}

const FileFinder::Listing& FileFinder::list(const Path& folder) {
    const std::lock_guard lock(mutex_);
    const auto [listing, isNew] = listings_.try_emplace(folder);
    std::error_code ignored;
    if (isNew)
        for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored))
            listing->second.emplace(folded(utf8(entry.path().filename())), entry.path().filename());
    return listing->second;
}

std::optional<Path> FileFinder::findEntry(const Path& path) {
    std::error_code ignored;
    if (path.empty() || fs::exists(path, ignored))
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
