#include "project/discovery.hpp"

#include "core/unicode.hpp"
#include "format/manifest.hpp"
#include "format/names.hpp"
#include "project/file_kinds.hpp"
#include "project/path_pattern.hpp"
#include "tiled/document.hpp"
#include "tiled/project.hpp"
#include <algorithm>

namespace cellbake {
namespace fs = std::filesystem;
namespace {

/// In any letter case, so that a project made on Windows builds on Linux.
std::optional<Path> findFolder(const Path& path) {
    std::error_code ignored;
    const auto found = FileFinder().findEntry(path);
    return found && fs::is_directory(*found, ignored) ? found : std::nullopt;
}

bool isProject(const Path& path) {
    return tiled::kindByExtension(path) == tiled::DocumentKind::project;
}

/// Such folders hold copies of maps, or those of other people.
const char* reasonNotToEnter(const Path& folder) {
    std::error_code ignored;
    if (isHidden(folder))
        return "it is a hidden folder";
    if (folder.filename() == "node_modules" || folder.filename() == "bower_components" ||
        folder.filename() == "site-packages")
        return "it holds installed packages";
    if (fs::exists(folder / "CMakeCache.txt", ignored) ||
        (folder.filename() == "build" && fs::exists(folder.parent_path() / "pubspec.yaml", ignored)))
        return "it is a build folder";
    return nullptr;
}

/// False only when a short look shows that it holds none.
bool mayHoldMaps(const Path& folder) {
    constexpr int mostEntries = 2000;
    if (folder.filename() == ".git")
        return false;
    std::error_code fault;
    int entries = 0;
    for (fs::recursive_directory_iterator entry(folder, fault); !fault && entry != end(entry);
         entry.increment(fault))
        if (++entries > mostEntries ||
            (entry->path().filename() != manifestName && searchedKindOf(*entry) == SearchedKind::map))
            return true;
    return false;
}

class Search {
public:
    Search(const std::vector<Path>& excludes, SearchLog& log)
        : excludes_(excludes), excludePatterns_(excludes), log_(log) {}

    void addSearched(const Path& input) {
        const PathPattern pattern(input);
        if (pattern.hasWildcard()) {
            globsByBase_[pattern.base()].push_back(input);
        } else if (findFolder(input)) {
            scanRoot(PathPatterns({input}), visitedWhole_);
        } else {
            log_.looked.insert(input);
            const std::vector<Path> folders = tiled::projectFolders(input);
            for (const Path& folder : folders.empty() ? std::vector{input.parent_path()} : folders)
                scanRoot(PathPatterns({folder}), visitedWhole_);
        }
    }

    /// The globs that start in one folder share one pass through it.
    void searchGlobs() {
        for (const auto& [base, globs] : globsByBase_) {
            std::set<Path> visited;
            scanRoot(PathPatterns(globs), visited);
        }
    }

    /// Call after all searches, since any rules.txt may list one of these maps.
    void decideOnRuleLayers() {
        for (const Path& map : withRuleLayers_)
            if (listedAsRules_.contains(folded(utf8(map))))
                log_.leftOut.emplace(map, ruleMapReason);
            else
                addMap(map);
    }

    void addNamed(const Path& map) {
        if (!isExcluded(map))
            addMap(map);
    }

    std::vector<Path> maps() const { return {maps_.begin(), maps_.end()}; }

private:
    void addMap(const Path& map) {
        std::error_code ignored;
        const auto [first, isNew] = spellings_.emplace(folded(utf8(map)), map);
        if (isNew || (fs::exists(map, ignored) && !fs::equivalent(map, first->second, ignored)))
            maps_.insert(map);
    }

    bool isExcluded(const Path& path) {
        const std::vector<std::size_t> covering = excludePatterns_.covering(path);
        for (const std::size_t index : covering)
            log_.usedExcludes.insert(excludes_[index]);
        if (!covering.empty())
            log_.excluded.insert(path);
        return !covering.empty();
    }

    /// The patterns have one base.
    void scanRoot(const PathPatterns& patterns, std::set<Path>& visited) {
        const PathPattern& pattern = patterns[0];
        log_.looked.insert(pattern.base());
        if (const auto base = findFolder(pattern.base()); !base)
            log_.leftOut.emplace(pattern.base(), "there is no such folder");
        else if (!isExcluded(*base))
            scan(*base, patterns, visited);
    }

    void scan(const Path& folder, const PathPatterns& patterns, std::set<Path>& visited) {
        // Links may lead in a circle.
        if (!visited.insert(fs::canonical(folder)).second)
            return;
        log_.looked.insert(folder);
        const std::string manifest = readFileIfPossible(folder / manifestName).value_or("");
        const bool isBaked = isOurManifest(manifest);
        const std::set<fs::directory_entry> entries{fs::directory_iterator(folder), fs::directory_iterator()};
        for (const fs::directory_entry& entry : entries) {
            const Path& path = entry.path();
            if (isBaked && isBakedFile(path, manifest))
                continue;
            if (std::error_code ignored; !entry.is_directory(ignored)) {
                const std::vector<std::size_t> covering = patterns.covering(path);
                const auto spellsExtension = [&](std::size_t i) {
                    return patterns[i].spellsExtensionOf(path);
                };
                if (!covering.empty() || path.filename() == "rules.txt")
                    consider(path, std::any_of(covering.begin(), covering.end(), spellsExtension));
            } else if (patterns.leadsInto(path) && !isExcluded(path)) {
                if (const char* reason = reasonNotToEnter(path); !reason)
                    scan(path, patterns, visited);
                else if (mayHoldMaps(path))
                    log_.leftOut.emplace(path, reason);
            }
        }
    }

    /// A baked folder may hold the user's maps too, even under names such as 1-1.tmx.
    bool isBakedFile(const Path& file, const std::string& manifest) {
        const std::string name = utf8(file.filename());
        if (name == manifestName || isGameFile(name))
            return true;
        if (!parseFileName(name))
            return false;
        if (manifest.find("\"files\"") != std::string::npos)
            return manifest.find('"' + name + '"') != std::string::npos;
        log_.leftOut.emplace(file.parent_path(),
                             "a bake into it was stopped, so its Tiled files may be baked ones");
        return true;
    }

    void consider(const Path& file, bool isAskedByExtension) {
        const std::string name = utf8(file.filename());
        if (name.starts_with("._") || name.starts_with(".#")) // What macOS and Emacs put beside a file.
            return;
        const SearchedKind kind = searchedKindOf(file);
        if (kind == SearchedKind::otherJson)
            log_.otherJson.insert(file);
        if (kind == SearchedKind::ruleList) {
            log_.looked.insert(file);
            for (const Path& listed : listedRuleFiles(file))
                listedAsRules_.insert(folded(utf8(listed)));
        }
        if (kind == SearchedKind::other || kind == SearchedKind::otherJson ||
            kind == SearchedKind::ruleList || isExcluded(file))
            return;
        if (kind != SearchedKind::map)
            log_.looked.insert(file);
        if (const char* reason = reasonNotToBake(file, kind, isAskedByExtension))
            log_.leftOut.emplace(file, reason);
        else if (kind == SearchedKind::mapWithRuleLayers)
            withRuleLayers_.push_back(file);
        else
            addMap(file);
    }

    static const char* reasonNotToBake(const Path& file, SearchedKind kind, bool isAskedByExtension) {
        if (isHidden(file))
            return "it is a hidden file";
        if (kind == SearchedKind::ruleMap)
            return ruleMapReason;
        if (kind == SearchedKind::emptyJson)
            return "it is empty";
        if (kind == SearchedKind::unreadableJson)
            return "it cannot be read";
        if (kind == SearchedKind::world && !isAskedByExtension)
            return "a search takes a world's maps one by one; list it as an input to bake it whole";
        if (kind == SearchedKind::xmlMap && !isAskedByExtension)
            return "a search takes only .tmx, .tmj and .json; list it as an input to bake it";
        return nullptr;
    }

    const std::vector<Path>& excludes_;
    PathPatterns excludePatterns_;
    SearchLog& log_;
    std::set<Path> maps_, visitedWhole_;
    std::map<Path, std::vector<Path>> globsByBase_;
    std::map<std::string, Path> spellings_; ///< By folded path.
    std::vector<Path> withRuleLayers_;
    std::set<std::string> listedAsRules_; ///< Folded paths.
};

} // namespace

std::vector<Path> discoverMaps(const std::vector<Path>& inputs, const std::vector<Path>& excludes,
                               SearchLog& log) {
    Search search(excludes, log);
    std::vector<Path> named;
    for (const Path& input : inputs)
        if (isSearched(input))
            search.addSearched(absolutePath(input));
        else
            named.push_back(absolutePath(input));
    search.searchGlobs();
    search.decideOnRuleLayers();
    for (const Path& map : named)
        search.addNamed(map);
    std::vector<Path> maps = search.maps();
    // A map that one input passed over is not left out if another input names it.
    for (const Path& map : maps)
        for (const Path& place : selfAndParents(map))
            log.leftOut.erase(place);
    return maps;
}

std::vector<Path> discoverCode(const Path& root) {
    constexpr std::size_t mostEntries = 50'000;
    constexpr std::uintmax_t largestFile = 300'000; // A larger one is an engine, or a bundle.
    const std::set<Path> extensions{".c",   ".cc",   ".cpp", ".cs",   ".dart",  ".gd",  ".go", ".h",
                                    ".hpp", ".html", ".hx",  ".java", ".js",    ".jsx", ".kt", ".lua",
                                    ".mjs", ".py",   ".rb",  ".rs",   ".swift", ".ts"};
    // All of it is held as tokens. The folders nearest to the root come first.
    std::uintmax_t bytesLeft = 16 << 20;
    std::vector<Path> folders{root}, files;
    std::error_code ignored;
    for (std::size_t i = 0, entries = 0; i < folders.size() && entries < mostEntries; ++i) {
        const std::set<fs::directory_entry> sorted(fs::directory_iterator(folders[i], ignored), {});
        entries += sorted.size();
        for (const fs::directory_entry& entry : sorted)
            if (entry.is_directory(ignored) && !entry.is_symlink(ignored) && !reasonNotToEnter(entry)) {
                folders.push_back(entry);
            } else if (extensions.contains(entry.path().extension())) {
                const std::uintmax_t size = entry.file_size(ignored);
                if (size > std::min(largestFile, bytesLeft))
                    continue;
                files.push_back(entry);
                bytesLeft -= size;
            }
    }
    return files;
}

bool isSearched(const Path& input) {
    return isProject(input) || PathPattern(input).hasWildcard() || findFolder(absolutePath(input));
}

} // namespace cellbake
