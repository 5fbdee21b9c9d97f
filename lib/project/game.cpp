#include "project/game.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "format/baked_outputs.hpp"
#include "format/names.hpp"
#include "image/decode.hpp"
#include "output/zip_writer.hpp"
#include "project/pubspec.hpp"
#include "project/subfolders.hpp"
#include "tiled/document.hpp"
#include "tiled/project.hpp"
#include <algorithm>
#include <fmt/format.h>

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
    if (!game.flutterRoot)
        game.scripted = findScriptedGame(game.root);
    return game;
}

namespace {

/// The largest of the pictures, since those at the map's edge may be cut short.
std::optional<Size> cellSizeIn(const Path& folder) {
    Size size;
    for (const auto& entry : fs::directory_iterator(folder)) {
        const auto name = parseFileName(utf8(entry.path().filename()));
        if (!name || name->kind != FileKind::picture)
            continue;
        try {
            const Size one = imageSize(readFile(entry.path()), "");
            size = {std::max(size.width, one.width), std::max(size.height, one.height)};
        } catch (const Error&) { // A damaged picture; the others still give the size.
        }
    }
    return size.width > 0 && std::max(size.width, size.height) <= limits::cellSide ? std::optional(size)
                                                                                   : std::nullopt;
}

OutputLayout flutterLayout(const Path& flutterRoot) {
    const Path assets = flutterRoot / "assets";
    const std::vector<Path> baked = bakedSubfolders(assets, true);
    // A game that keeps its cell files out of git still lists their folder.
    const std::set<std::string> listed = readPubspec(flutterRoot).assets;
    const auto isOldLayout = [](const std::string& asset) { return asset.starts_with("assets/metaData/"); };
    if (baked.empty() && std::none_of(listed.begin(), listed.end(), isOldLayout))
        return {OutputLayout::Kind::packs, assets / "maps", flutterRoot};
    OutputLayout layout{OutputLayout::Kind::flameFolders, assets / "metaData", flutterRoot};
    if (!baked.empty()) {
        const Path& first = baked.front();
        layout.output = first.parent_path() == assets ? first : first.parent_path();
        layout.cell = cellSizeIn(first);
    }
    return layout;
}

bool isFile(const Path& path) {
    return fs::exists(path) && !fs::is_directory(path);
}

bool wouldBeRefused(const OutputLayout& layout, const std::string& name) {
    const Path folder = layout.output / pathFromUtf8(name), pack = Path(folder) += packExtension;
    if (layout.kind == OutputLayout::Kind::packs)
        return fs::exists(pack) && (!isFile(pack) || !looksLikePack(readFile(pack)));
    return isFile(folder) ||
           (!hasOurManifest(folder) && (looksBaked(folder) || fs::exists(folder / manifestName)));
}

} // namespace

OutputLayout chooseLayout(const Game& game, const std::vector<Path>& maps) {
    OutputLayout layout{OutputLayout::Kind::folders, game.root / "baked"};
    if (game.flutterRoot)
        layout = flutterLayout(*game.flutterRoot);
    else if (game.scripted)
        layout = {OutputLayout::Kind::packs, game.scripted->folderForPacks()};
    const std::vector<std::string> names = subfolderNames(maps);
    const Path wanted = layout.output;
    const auto isRefused = [&](const std::string& name) { return wouldBeRefused(layout, name); };
    for (int number = 2; isFile(layout.output) || std::any_of(names.begin(), names.end(), isRefused);
         ++number) {
        layout.occupied = wanted;
        layout.output = Path(wanted) += fmt::format("-{}", number);
    }
    return layout;
}

} // namespace cellbake
