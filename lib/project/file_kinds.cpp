#include "project/file_kinds.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "tiled/document.hpp"
#include "tiled/references.hpp"

#include <algorithm>
#include <sstream>

namespace cellbake {
namespace {

using tiled::DocumentKind;

bool has(std::string_view text, std::string_view word) {
    return text.find(word) != std::string_view::npos;
}

std::string extensionOf(const Path& path) {
    return folded(utf8(path.extension()));
}

/// Drops zero bytes, so that a map saved as UTF-16 is still recognised. Its bake then says what is wrong.
std::optional<std::string> readLoosely(const Path& file) {
    auto text = readFileIfPossible(file);
    if (text)
        std::erase(*text, '\0');
    return text;
}

bool looksLikeJsonMap(std::string_view text) {
    // Tiled writes this key first, so it is all that is left of a map that was cut short.
    return has(text.substr(0, 64), "\"compressionlevel\"") ||
           (has(text, "\"layers\"") &&
            (has(text, "\"infinite\"") || has(text, "\"orientation\"") || has(text, "\"tilelayer\"")));
}

/// The layers of a rule map have names such as input_Ground, inputnot2_Ground, output_Walls and regions. A
/// level may use such names too, as in a factory game. So a rule map must also have only layers that Tiled's
/// AutoMapper::setupRuleMapLayers knows, and either an output tile layer or "rule" or "automap" in its path.
SearchedKind kindByLayers(const Path& file) {
    bool hasInput = false, hasOutput = false, putsOutTiles = false, hasOtherLayer = false;
    const tiled::Document map = tiled::openDocument(file, DocumentKind::map);
    map->root().find_node([&](pugi::xml_node node) {
        const std::string_view element = node.name();
        const bool isTiles = element == "layer";
        if ((!isTiles && element != "objectgroup") || node.parent().name() == std::string_view("tile"))
            return false;
        const std::string name = folded(node.attribute("name").value());
        if (isTiles && name.starts_with("input") && has(name, "_")) {
            hasInput = true;
        } else if (name.starts_with("output") && has(name, "_")) {
            hasOutput = true;
            putsOutTiles |= isTiles;
        } else if (!name.starts_with("regions") && !name.starts_with("//") && name != "rule_options") {
            hasOtherLayer = true;
        }
        return false;
    });
    if (!hasInput || !hasOutput)
        return SearchedKind::map;
    const std::string name = folded(utf8(file.parent_path().filename() / file.filename()));
    return !hasOtherLayer && (putsOutTiles || has(name, "rule") || has(name, "automap"))
               ? SearchedKind::ruleMap
               : SearchedKind::mapWithRuleLayers;
}

SearchedKind kindOfMap(const Path& file, std::string_view text) {
    try {
        // Parsing is slow, and only a map with a layer named input... can be a rule map.
        return has(text, "nput") || has(text, "NPUT") ? kindByLayers(file) : SearchedKind::map;
    } catch (const Error&) {
        return SearchedKind::map;
    }
}

} // namespace

SearchedKind searchedKindOf(const Path& file) {
    const auto named = tiled::kindByExtension(file);
    if (named == DocumentKind::map)
        return kindOfMap(file, readFileIfPossible(file).value_or(""));
    if (named == DocumentKind::world)
        return SearchedKind::world;
    if (folded(utf8(file.filename())) == "rules.txt")
        return SearchedKind::ruleList;
    const std::string extension = extensionOf(file);
    if (extension != ".json" && extension != ".xml")
        return SearchedKind::other;
    const auto text = readLoosely(file);
    if (extension == ".xml")
        return text && has(*text, "<map ") && has(*text, " tilewidth=") ? SearchedKind::xmlMap
                                                                        : SearchedKind::other;
    if (!text)
        return SearchedKind::unreadableJson;
    if (trimmed(*text).empty())
        return SearchedKind::emptyJson;
    return looksLikeJsonMap(*text) ? kindOfMap(file, *text) : SearchedKind::otherJson;
}

std::vector<Path> listedRuleFiles(const Path& ruleList) {
    std::vector<Path> files{ruleList};
    for (std::size_t i = 0; i < files.size(); ++i) {
        const Path list = files[i];
        std::string text = extensionOf(list) == ".txt" ? readLoosely(list).value_or("") : "";
        if (text.starts_with("\xEF\xBB\xBF"))
            text.erase(0, 3);
        std::istringstream lines(text);
        // A comment or a [filter] gives a path that no file has.
        for (std::string line; std::getline(lines, line);)
            if (const Path file = tiled::referredPath(list.parent_path(), std::string(trimmed(line)));
                std::find(files.begin(), files.end(), file) == files.end())
                files.push_back(file);
    }
    return files;
}

bool isSharedFile(const Path& path) {
    const auto kind = tiled::kindByExtension(path);
    if (kind || extensionOf(path) != ".json")
        return kind == DocumentKind::tileset || kind == DocumentKind::objectTemplate;
    const std::string text = readFileIfPossible(path).value_or("");
    return !has(text, "\"layers\"") &&
           (has(text, "\"tilecount\"") || has(text, "\"tileset\"") || has(text, "\"template\""));
}

} // namespace cellbake
