// Finds the maps and the code among a project's files.
#pragma once

#include "core/files.hpp"

#include <map>
#include <set>
#include <vector>

namespace cellbake {

inline constexpr const char* ruleMapReason =
    "it holds automapping rules; list it as an input if it is a level";

/// What searches came across besides maps. It stays useful when one fails.
struct SearchLog {
    /// Maps, and folders that may hold some, with the reason why they are not baked.
    std::map<Path, std::string> leftOut;
    /// The maps and folders that an `exclude` pattern kept out.
    std::set<Path> excluded;
    /// The `exclude` patterns that did so.
    std::set<Path> usedExcludes;
    /// The folders and files whose change could change which maps are found.
    std::set<Path> looked;
    /// JSON files that hold something else, until a map is saved over one.
    std::set<Path> otherJson;
};

/// Gives absolute paths, sorted and each once. A folder, a .tiled-project or a pattern stands for the maps in
/// it, without automapping rules, hidden folders, build folders and baked files. Anything else is taken as it
/// is. `excludes` are patterns too.
std::vector<Path> discoverMaps(const std::vector<Path>& inputs, const std::vector<Path>& excludes,
                               SearchLog& log);

/// The source files of a game, those nearest to `root` first. Of a huge tree, only some.
std::vector<Path> discoverCode(const Path& root);

/// Whether it stands for the maps that a search finds.
bool isSearched(const Path& input);

} // namespace cellbake
