#include "project/game.hpp"

#include "project/pubspec.hpp"
#include "tiled/document.hpp"
#include "tiled/project.hpp"

namespace cellbake {
namespace {

namespace fs = std::filesystem;

/// What `find` gives for the folders of most maps, so that the samples of an art pack do not decide.
template <class Find>
std::optional<Path> ofMostMaps(const std::vector<Path>& maps, const Find& find) {
    std::map<Path, std::size_t> inFolder;
    for (const Path& map : maps)
        ++inFolder[map.parent_path()];
    std::map<std::optional<Path>, std::size_t> votes;
    for (const auto& [folder, count] : inFolder)
        votes[find(folder)] += count;
    return std::max_element(votes.begin(), votes.end(),
                            [](const auto& a, const auto& b) {
                                return std::pair(a.second, a.first.has_value()) <
                                       std::pair(b.second, b.first.has_value());
                            })
        ->first;
}

} // namespace

Game findGame(const Path& given) {
    const bool isProjectFile = tiled::kindByExtension(given) == tiled::DocumentKind::project;
    Game game;
    game.root = isProjectFile ? given.parent_path() : given;
    if (!fs::exists(given) || !fs::is_directory(game.root))
        throw Error(displayName(given), "there is no such folder or project");
    game.tiledProject = isProjectFile ? given : tiled::findProject(game.root);
    if (game.tiledProject && game.tiledProject->parent_path() == game.root)
        game.maps = discoverMaps({game.input = *game.tiledProject}, {}, game.search);
    if (game.maps.empty())
        game.maps = discoverMaps({game.input = game.root}, {}, game.search = {});
    if (game.maps.empty())
        throw Error(displayName(game.root),
                    "holds no Tiled map; run `cellbake init` in the folder of the game");
    // Either project may lie below the folder of the repository.
    if (!game.tiledProject)
        game.tiledProject =
            ofMostMaps(game.maps, [](const Path& folder) { return tiled::findProject(folder); });
    game.flutterRoot = ofMostMaps(game.maps, findFlutterRoot);
    if (!game.flutterRoot)
        game.flutterRoot = findFlutterRoot(game.root);
    return game;
}

} // namespace cellbake
