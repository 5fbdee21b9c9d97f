#include "project/proposal.hpp"

#include "core/lookup.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"
#include "tiled/document.hpp"

#include <algorithm>

namespace cellbake {
namespace {

namespace fs = std::filesystem;

/// The deepest folder that holds all the maps, so that a build need not search the whole game.
Path folderOfAll(const std::vector<Path>& maps) {
    Path folder = maps.front().parent_path();
    while (!isWithin(maps.back(), folder)) // They are sorted.
        folder = folder.parent_path();
    return folder;
}

/// Excludes the maps of automapping rules, which every build would otherwise note. A folder that holds no
/// other map is excluded whole.
std::map<Path, std::string> ruleMapExcludes(const Game& game, const Path& input) {
    std::set<Path> foldersWithMaps;
    for (const Path& map : game.maps)
        for (const Path& folder : selfAndParents(map.parent_path()))
            foldersWithMaps.insert(folder);
    std::map<Path, std::size_t> counts;
    for (const auto& [path, reason] : game.search.leftOut)
        if (reason == ruleMapReason && (input == game.tiledProject || isWithin(path, input)))
            ++counts[foldersWithMaps.contains(path.parent_path()) ? path : path.parent_path()];
    std::map<Path, std::string> excludes;
    for (const auto& [path, count] : counts)
        if (const auto above = selfAndParents(path.parent_path());
            std::none_of(above.begin(), above.end(), [&](const Path& one) { return counts.contains(one); }))
            excludes.emplace(path, counted(count, "map") + " of automapping rules");
    return excludes;
}

std::vector<Suggestion> guessOptions(const MapSurvey& survey, const Path& root, const OutputLayout& layout) {
    NameCensus names;
    std::map<Path, std::size_t> imageRoots;
    for (const auto& [map, facts] : survey.good) {
        names.add(facts.names);
        for (const auto& [folder, count] : facts.imageRoots)
            imageRoots[folder] += count;
    }
    std::vector<Suggestion> guesses = suggestHighRules(names);
    for (const Suggestion& guess : suggestCollisionRules(names))
        guesses.push_back(guess);
    for (Suggestion guess : suggestMeaningRules(names)) {
        // The game's own loader knows nothing of zones or separate layers, and expects every unnamed shape to
        // block.
        guess.isLikely &= layout.kind != OutputLayout::Kind::flameFolders;
        guesses.push_back(guess);
    }
    for (const auto& [folder, count] : imageRoots)
        guesses.push_back({"image-root", relativeName(folder, root), counted(count, "image")});
    if (auto start = suggestStart(names)) {
        // Lint would note each map without it, on every run.
        start->isLikely &= std::all_of(survey.good.begin(), survey.good.end(), [&](const auto& map) {
            const auto entities = map.second.names.namesOf({NameKind::entity});
            return std::any_of(entities.begin(), entities.end(),
                               [&](const auto& entity) { return matchesGlob(start->value, entity.first); });
        });
        guesses.push_back(*start);
    }
    return guesses;
}

} // namespace

Proposal propose(const Game& game, const MapSurvey& survey) {
    if (survey.good.empty())
        throw Error(displayName(survey.excluded.begin()->first),
                    survey.excluded.begin()->second + "; no map can be baked, so nothing is set up");
    const Path input = game.input == game.root ? folderOfAll(game.maps) : game.input;
    Proposal proposal{
        game.root, input, chooseLayout(game, keysOf(survey.good)), ruleMapExcludes(game, input), {}};
    for (const auto& [path, reason] : game.search.leftOut)
        if (isWithin(path, input) &&
            (fs::is_directory(path) || tiled::kindByExtension(path) == tiled::DocumentKind::world))
            proposal.excludes.emplace(path, reason.substr(0, reason.find(';'))); // Without the advice.
    proposal.excludes.insert(survey.excluded.begin(), survey.excluded.end());
    proposal.guesses = guessOptions(survey, game.root, proposal.layout);
    return proposal;
}

} // namespace cellbake
