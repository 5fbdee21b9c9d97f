#include "guess/game_code.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "guess/wall_signs.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake {
namespace {

const Phrases solidCodeWords = collisionWords + Phrases{"solid*",   "obstac*",     "blocking",      "blocked",
                                                        "barrier*", "static body", "physics engine"};
/// A game also speaks of collision with what the player walks into.
const Phrases sensingCodeWords{"overlap*", "sensor*", "trigger*"};

const Phrases sizeCodeWords{"width", "height", "w", "h", "size", "rect*", "poly*", "points", "shape*"};

const Phrases testingCodeWords{"check*", "colliderect", "collidepoint", "collides with", "on collision"};
/// With these, a string stands for all names that contain it.
const Phrases searchingCodeWords{"in", "contains", "includes", "startswith", "starts with", "find", "match"};

struct CodeLine {
    int number;
    std::size_t indent;
    std::string text; ///< Without the names of layers.
    std::vector<std::string> layers{};
};

bool isComment(std::string_view line) {
    return line.starts_with("//") || line.starts_with("--") || line.starts_with("/*") ||
           line.starts_with('#') || line.starts_with('*');
}

/// `line` is what follows the last string.
std::string_view withoutComment(std::string_view line) {
    return line.substr(0, std::min({line.find(" # "), line.find(" //"), line.find(" -- ")}));
}

bool isIdentifierPart(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// The `walls` of `this.walls = ...`. Empty when the line assigns nothing.
std::string variableSetBy(std::string_view line) {
    const std::size_t at = line.find_first_of("=(");
    if (at == std::string_view::npos || line[at] != '=' || line.substr(at).starts_with("=="))
        return "";
    const std::string_view left = trimmed(line.substr(0, std::min(at, line.find(':'))));
    return {std::find_if_not(left.rbegin(), left.rend(), isIdentifierPart).base(), left.end()};
}

bool usesVariable(const std::string& line, const std::string& name) {
    for (std::size_t at = line.find(name); at != std::string::npos; at = line.find(name, at + 1))
        if ((at == 0 || !isIdentifierPart(line[at - 1])) && !isIdentifierPart(line[at + name.size()]))
            return true;
    return false;
}

/// Adds the line, and those of the block that it opens, as far as they name no other layer.
void addBlock(const std::vector<CodeLine>& lines, std::size_t first, std::vector<const CodeLine*>& found) {
    constexpr std::size_t mostLines = 15;
    found.push_back(&lines[first]);
    for (std::size_t i = first + 1; i < std::min(lines.size(), first + mostLines); ++i) {
        if ((lines[i].indent <= lines[first].indent && lines[i].text != "{") || !lines[i].layers.empty())
            break;
        found.push_back(&lines[i]);
    }
}

/// The lines that handle the layer that line `first` names: its block, and those that use its variable.
std::vector<const CodeLine*> linesAbout(const std::vector<CodeLine>& lines, std::size_t first) {
    constexpr std::size_t mostLines = 200;
    std::vector<const CodeLine*> found;
    addBlock(lines, first, found);
    const std::string variable = variableSetBy(lines[first].text);
    for (std::size_t i = first + 1; i < std::min(lines.size(), first + mostLines) && !variable.empty(); ++i) {
        if (!usesVariable(lines[i].text, variable))
            continue;
        if (variableSetBy(lines[i].text) == variable)
            break;
        addBlock(lines, i, found);
    }
    return found;
}

/// The layers that a string in `line` stands for.
std::vector<std::string> layersNamedBy(const std::string& text, std::string_view line,
                                       const LayerNames& layers) {
    constexpr std::size_t shortestPart = 4;
    const std::string key = folded(text);
    const bool isPart = key.size() >= shortestPart &&
                        (line.find(".name") != line.npos || line.find("getName") != line.npos) &&
                        line.find("for ") == line.npos && has(std::string(line), searchingCodeWords);
    std::vector<std::string> found;
    for (auto [each, end] = isPart ? std::pair(layers.begin(), layers.end()) : layers.equal_range(key);
         each != end; ++each)
        if (each->first.find(key) != std::string::npos)
            found.push_back(each->second);
    return found;
}

/// Null for none.
const CodeLine* lineOfCollision(const std::vector<const CodeLine*>& lines) {
    if (std::any_of(lines.begin(), lines.end(),
                    [](const CodeLine* line) { return has(line->text, sensingCodeWords); }))
        return nullptr;
    const auto found = std::find_if(lines.begin(), lines.end(), [](const CodeLine* line) {
        return has(line->text, solidCodeWords) && !has(line->text, testingCodeWords) &&
               !hasPurpose(line->text);
    });
    return found == lines.end() ? nullptr : *found;
}

} // namespace

void GameCode::read(const std::string& file, std::string_view text, const LayerNames& layerNames) {
    constexpr std::size_t longestLine = 400, longestName = 64; // A longer line was not written by hand.
    if (text.find("tiledversion") != std::string_view::npos &&
        text.find("nextobjectid") != std::string_view::npos)
        return;
    std::vector<CodeLine> lines;
    int number = 0;
    for (const std::string& whole : splitAt(text, '\n')) {
        ++number;
        std::string_view rest = trimmed(whole);
        if (rest.empty() || rest.size() > longestLine || isComment(rest))
            continue;
        hasGravity |= rest.find("ravity") != rest.npos || rest.find("GRAVITY") != rest.npos;
        CodeLine& line = lines.emplace_back(CodeLine{number, whole.find_first_not_of(" \t"), ""});
        for (std::size_t open = 0; (open = rest.find_first_of("\"'`")) != std::string_view::npos;) {
            const std::size_t close = rest.find(rest[open], open + 1);
            if (close == std::string_view::npos)
                break;
            const std::string inner(rest.substr(open + 1, close - open - 1));
            if (inner.size() <= longestName)
                quoted.insert(folded(inner));
            const std::vector<std::string> layers = layersNamedBy(inner, whole, layerNames);
            for (const std::string& layer : layers)
                quoted.insert(folded(line.layers.emplace_back(layer)));
            line.text += rest.substr(0, layers.empty() ? close + 1 : open);
            rest.remove_prefix(close + 1);
        }
        line.text += withoutComment(rest);
    }
    for (std::size_t i = 0; i < lines.size(); ++i)
        for (const std::string& layer : lines[i].layers) {
            if (has(layer, purposeWords) || (collisionUses.contains(layer) && sizesRead.contains(layer)))
                continue;
            const std::vector<const CodeLine*> about = linesAbout(lines, i);
            if (const CodeLine* line = lineOfCollision(about))
                collisionUses.emplace(layer, fmt::format("{}:{}", file, line->number));
            for (const CodeLine* line : about)
                if (has(line->text, sizeCodeWords))
                    sizesRead.insert(layer);
                else if (line->text.find(".x,") != std::string::npos)
                    placesRead.insert(layer);
        }
}

bool GameCode::quotes(const std::string& text) const {
    return quoted.contains(folded(text));
}

bool GameCode::quotesMatch(const std::string& glob) const {
    return std::ranges::any_of(quoted, [&](const std::string& text) { return matchesGlob(glob, text); });
}

const std::string* GameCode::collisionUse(const std::string& glob) const {
    const auto found = std::find_if(collisionUses.begin(), collisionUses.end(),
                                    [&](const auto& use) { return matchesGlob(glob, use.first); });
    return found == collisionUses.end() ? nullptr : &found->second;
}

bool GameCode::passesOver(const std::string& glob) const {
    return !collisionUses.empty() && !quotesMatch(glob);
}

} // namespace cellbake
