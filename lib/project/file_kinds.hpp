// Tells what a file among a project's is. A map is not parsed for that, since a broken one must be reported,
// and not passed over.
#pragma once

#include "core/files.hpp"

#include <vector>

namespace cellbake {

enum class SearchedKind {
    map,
    mapWithRuleLayers, ///< It has input and output layers, but may still be a level of the game.
    ruleMap,           ///< For Tiled's automapping.
    xmlMap,            ///< A map in a file named .xml.
    world,
    ruleList,  ///< Tiled's rules.txt.
    emptyJson, ///< Perhaps a map that is about to be written.
    unreadableJson,
    otherJson,
    other,
};

SearchedKind searchedKindOf(const Path& file);

/// The absolute paths that a rules.txt names, with those of the lists that it names in turn.
std::vector<Path> listedRuleFiles(const Path& ruleList);

/// A tileset or a template, which stands for the maps that use it.
bool isSharedFile(const Path& path);

} // namespace cellbake
