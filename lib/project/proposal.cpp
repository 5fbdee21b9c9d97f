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

void guessOptions(Proposal& proposal, const MapSurvey& survey, const Answers& answers) {
    NameCensus names;
    const ProjectFacts maps = survey.facts();
    std::map<Path, std::size_t> imageRoots;
    for (const auto& [path, map] : survey.good) {
        names.add(map.names);
        for (const auto& [folder, count] : map.imageRoots)
            imageRoots[folder] += count;
    }
    WallGuess walls = guessWalls(maps, survey.code, answers);
    proposal.doubts = std::move(walls.doubts);
    proposal.cautions = std::move(walls.cautions);
    proposal.mapsDrawnByMarkers = std::move(walls.mapsDrawnByMarkers);
    std::vector<Suggestion>& guesses = proposal.guesses =
        suggestLayerRules(names, maps, walls.wallLayers, survey.code.hasGravity);
    guesses.insert(guesses.begin(), walls.suggestions.begin(), walls.suggestions.end());
    // The game's own loader knows nothing of these, and expects every unnamed shape to block.
    const std::set<std::string> newer{"zone-layer", "entity-layer", "collision-class", "sort-layer"};
    for (Suggestion& guess : guesses)
        guess.isLikely &=
            proposal.layout.kind != OutputLayout::Kind::flameFolders || !newer.contains(guess.option);
    for (const auto& [folder, count] : imageRoots)
        guesses.push_back({"image-root", relativeName(folder, proposal.root), counted(count, "image")});
    for (const Suggestion& start : suggestStarts(maps))
        guesses.push_back(start);
    for (const Suggestion& link : suggestLinks(maps))
        guesses.push_back(link);
}

} // namespace

Proposal propose(const Game& game, const MapSurvey& survey, const Answers& answers) {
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
    guessOptions(proposal, survey, answers);
    return proposal;
}

} // namespace cellbake
