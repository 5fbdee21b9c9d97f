#include "batch/discovery.hpp"

#include "batch/subfolders.hpp"
#include "core/unicode.hpp"
#include "tiled/document.hpp"
#include "tiled/project.hpp"

namespace cellbake {
namespace fs = std::filesystem;
namespace {

using tiled::DocumentKind;

bool has(std::string_view text, std::string_view word) {
    return text.find(word) != std::string_view::npos;
}

bool isFolder(const Path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

bool isJson(const Path& path) {
    return folded(utf8(path.extension())) == ".json";
}

// Not parsed, since a broken map must be reported, and not passed over.
bool looksLikeJsonMap(std::string_view text) {
    return has(text, "\"layers\"") &&
           (has(text, "\"infinite\"") || has(text, "\"orientation\"") || has(text, "\"tilelayer\""));
}

/// Rule layers have names such as input_Ground, inputnot2_Ground and output_Walls.
bool hasRuleLayer(const tiled::Document& map, std::string_view word) {
    return !map->root()
                .find_node([&](pugi::xml_node node) {
                    const std::string_view element = node.name();
                    if (element != "layer" && element != "objectgroup")
                        return false;
                    const std::string name = folded(node.attribute("name").value());
                    return name.starts_with(word) && has(name, "_");
                })
                .empty();
}

bool isMap(const Path& path) {
    const bool byName = tiled::kindByExtension(path) == DocumentKind::map;
    const auto text = byName || isJson(path) ? readFileIfPossible(path) : std::nullopt;
    if (!text || (!byName && !looksLikeJsonMap(*text)))
        return byName;
    if (!has(*text, "nput") && !has(*text, "NPUT"))
        return true;
    try {
        const tiled::Document map = tiled::openDocument(path, DocumentKind::map);
        return !hasRuleLayer(map, "input") || !hasRuleLayer(map, "output");
    } catch (const Error&) {
        return true;
    }
}

/// Such folders hold copies of maps.
bool isGenerated(const Path& folder) {
    std::error_code ignored;
    return folder.filename() == "node_modules" || fs::exists(folder / "CMakeCache.txt", ignored) ||
           (folder.filename() == "build" && fs::exists(folder.parent_path() / "pubspec.yaml", ignored)) ||
           hasOurManifest(folder);
}

void scan(const Path& folder, Discovery& found, std::set<Path>& visited) {
    // Links may lead in a circle.
    if (!visited.insert(fs::canonical(folder)).second)
        return;
    found.looked.insert(folder);
    std::set<fs::directory_entry> entries{fs::directory_iterator(folder), fs::directory_iterator()};
    for (const fs::directory_entry& entry : entries) {
        std::error_code ignored;
        if (isHidden(entry.path()))
            continue;
        if (!entry.is_directory(ignored)) {
            if (isMap(entry.path()))
                found.maps.push_back(entry.path());
        } else if (!isGenerated(entry.path())) {
            scan(entry.path(), found, visited);
        }
    }
}

} // namespace

Discovery discoverMaps(const std::vector<Path>& inputs) {
    Discovery found;
    std::set<Path> visited;
    for (const Path& given : inputs) {
        const Path input = absolutePath(given);
        if (isFolder(input)) {
            scan(input, found, visited);
        } else if (tiled::kindByExtension(input) == DocumentKind::project) {
            found.looked.insert(input);
            const std::vector<Path> folders = tiled::projectFolders(input);
            for (const Path& folder : folders.empty() ? std::vector{input.parent_path()} : folders)
                if (isFolder(folder))
                    scan(folder, found, visited);
        } else {
            found.maps.push_back(input);
        }
    }
    std::sort(found.maps.begin(), found.maps.end());
    found.maps.erase(std::unique(found.maps.begin(), found.maps.end()), found.maps.end());
    return found;
}

bool isBatch(const std::vector<Path>& inputs) {
    return inputs.size() != 1 || isFolder(inputs[0]) ||
           tiled::kindByExtension(inputs[0]) == DocumentKind::project || isSharedFile(inputs[0]);
}

bool isSharedFile(const Path& path) {
    const auto kind = tiled::kindByExtension(path);
    if (kind || !isJson(path))
        return kind == DocumentKind::tileset || kind == DocumentKind::objectTemplate;
    const std::string text = readFileIfPossible(path).value_or("");
    return !has(text, "\"layers\"") &&
           (has(text, "\"tilecount\"") || has(text, "\"tileset\"") || has(text, "\"template\""));
}

} // namespace cellbake
