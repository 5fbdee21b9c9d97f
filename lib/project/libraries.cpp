#include "project/libraries.hpp"

#include "core/unicode.hpp"
#include "guess/phrases.hpp"

#include <algorithm>

namespace cellbake {
namespace {

const Phrases shelfWords{"^lib$",      "^libs$",       "^libraries$", "^vendor$", "^third party$",
                         "^external$", "^thirdparty$", "^3rdparty$",  "^deps$",   "^plugins$"};
const Phrases sampleWords{"^test$",   "^tests$",   "^spec$", "^example$", "^examples$",
                          "^sample$", "^samples$", "^demo$", "^demos$",   "^tutorials$"};
const Phrases outputWords{"^bin$", "^obj$", "^dist$", "^build$", "^out$", "^target$", "^export$"};

bool isFolderNamed(const Path& folder, const Phrases& phrases) {
    return phraseIn(utf8(folder.filename()), phrases).has_value();
}

bool hasLicence(const Path& folder) {
    std::error_code ignored;
    return std::any_of(std::filesystem::directory_iterator(folder, ignored), {}, [](const auto& entry) {
        return phraseIn(utf8(entry.path().stem()), {"^license$", "^licence$", "^copying$"}).has_value();
    });
}

/// Every LÖVE program starts from a file of this name.
bool isLoveProgram(const Path& folder) {
    std::error_code ignored;
    return std::filesystem::exists(folder / "main.lua", ignored);
}

/// The outermost library on the way from `root` to `folder`, with the evidence.
std::optional<std::pair<Path, std::string>> libraryAround(const Path& root, const Path& folder) {
    std::vector<Path> way;
    for (Path step = folder; step != root && isWithin(step, root); step = step.parent_path())
        way.insert(way.begin(), step);
    for (auto step = way.begin(); step != way.end(); ++step) {
        const bool hasSamples = std::any_of(std::next(step), way.end(),
                                            [](const Path& one) { return isFolderNamed(one, sampleWords); });
        if (hasSamples && step != way.begin() && isFolderNamed(*std::prev(step), shelfWords))
            return {{*step, "it lies among the libraries, and has samples or tests"}};
        if (hasSamples && hasLicence(*step))
            return {{*step, "it has a licence of its own, and samples or tests"}};
        if (isLoveProgram(root) && isLoveProgram(*step))
            return {{*step, "it has a main.lua of its own, so it is another program"}};
    }
    return std::nullopt;
}

/// The outermost folders of build output in which most maps are named like one elsewhere.
std::set<Path> foldersOfCopies(const Game& game) {
    std::set<Path> originals;
    std::multimap<Path, Path> inOutput;
    for (const Path& map : game.maps) {
        Path output;
        for (Path step = map.parent_path(); step != game.root && isWithin(step, game.root);
             step = step.parent_path())
            output = isFolderNamed(step, outputWords) ? step : output;
        if (output.empty())
            originals.insert(map.filename());
        else
            inOutput.emplace(output, map.filename());
    }
    std::map<Path, int> votes;
    for (const auto& [folder, name] : inOutput)
        votes[folder] += originals.contains(name) ? 1 : -1;
    std::set<Path> folders;
    for (const auto& [folder, vote] : votes)
        if (vote > 0)
            folders.insert(folder);
    return folders;
}

} // namespace

bool isLibraryCode(const Path& root, const Path& file) {
    // Dart and Ruby keep a game's own code in lib.
    if (file.extension() == ".dart" || file.extension() == ".rb")
        return false;
    for (Path step = file.parent_path(); step != root && isWithin(step, root); step = step.parent_path())
        if (isFolderNamed(step, {"^sti$", "^pytmx$"}) ||
            (step.parent_path() != root && isFolderNamed(step.parent_path(), shelfWords)))
            return true;
    return false;
}

std::map<Path, std::string> copiedFolders(const Game& game) {
    std::set<Path> folders;
    for (const Path& map : game.maps)
        folders.insert(map.parent_path());
    std::map<Path, std::string> libraries;
    for (const Path& folder : folders)
        if (const auto library = libraryAround(game.root, folder))
            libraries.insert(*library);
    // A repository may also keep the game itself in such a folder.
    std::erase_if(libraries, [&](const auto& library) {
        return std::ranges::any_of(folders, [&](const Path& folder) {
            return isWithin(folder, library.first) && !libraryAround(game.root, folder);
        });
    });
    const bool hasOwnMaps =
        std::ranges::any_of(folders, [&](const Path& folder) { return !libraryAround(game.root, folder); });
    if (!hasOwnMaps)
        libraries.clear();
    for (const Path& folder : foldersOfCopies(game))
        libraries.emplace(folder, "it is named like build output, and holds copies of other maps");
    return libraries;
}

} // namespace cellbake
