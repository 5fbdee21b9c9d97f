#include "batch/subfolders.hpp"

#include "core/unicode.hpp"
#include "format/manifest.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace {

/// The path from the nearest folder that holds all of `alike`, as one name.
std::string distinguished(const Path& map, const std::vector<Path>& alike, bool withExtension) {
    Path root = map.parent_path();
    while (root.has_relative_path() &&
           !std::all_of(alike.begin(), alike.end(), [&](const Path& other) { return isWithin(other, root); }))
        root = root.parent_path();
    std::string name = relativeName(map.parent_path() / map.stem(), root);
    if (withExtension && map.has_extension())
        name += '-' + utf8(map.extension()).substr(1);
    std::replace_if(
        name.begin(), name.end(), [](char c) { return c == '/' || c == ':'; }, '-');
    return name;
}

bool looksBaked(const Path& folder) {
    if (hasOurManifest(folder))
        return true;
    std::error_code ignored;
    return std::any_of(std::filesystem::directory_iterator(folder, ignored), {},
                       [](const auto& entry) { return isGameFile(utf8(entry.path().filename())); });
}

} // namespace

std::vector<std::string> subfolderNames(const std::vector<Path>& maps) {
    std::map<std::string, std::vector<Path>> byStem;
    for (const Path& map : maps)
        byStem[folded(utf8(map.stem()))].push_back(map);
    std::set<std::string> taken{".", "..", std::string(manifestName)};
    for (const auto& [stem, alike] : byStem)
        if (alike.size() == 1)
            taken.insert(stem);
    std::vector<std::string> names;
    for (const Path& map : maps) {
        const std::vector<Path>& alike = byStem[folded(utf8(map.stem()))];
        if (alike.size() == 1 && map.stem() != "." && map.stem() != "..") {
            names.push_back(utf8(map.stem()));
            continue;
        }
        const auto besideIt = std::count_if(alike.begin(), alike.end(), [&](const Path& other) {
            return other.parent_path() == map.parent_path();
        });
        const std::string base = distinguished(map, alike, besideIt > 1);
        std::string name = base;
        for (int number = 2; !taken.insert(folded(name)).second; ++number)
            name = fmt::format("{}-{}", base, number);
        names.push_back(name);
    }
    return names;
}

bool hasOurManifest(const Path& folder) {
    std::error_code ignored;
    return exists(folder / manifestName, ignored) &&
           isOurManifest(readFileIfPossible(folder / manifestName).value_or(""));
}

std::vector<Path> bakedSubfolders(const Path& folder) {
    std::vector<Path> found;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored))
        if (entry.is_directory(ignored) && looksBaked(entry.path()))
            found.push_back(entry.path());
    std::sort(found.begin(), found.end());
    return found;
}

} // namespace cellbake
