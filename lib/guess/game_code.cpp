#include "guess/game_code.hpp"

#include "core/unicode.hpp"
#include "guess/wall_signs.hpp"

#include <algorithm>

namespace cellbake {
namespace {

const Phrases solidCodeWords = collisionWords + Phrases{"solid*",   "obstac*",     "blocking",      "blocked",
                                                        "barrier*", "static body", "physics engine"};
/// A game also speaks of collision with what the player walks into.
const Phrases sensingCodeWords{"overlap*", "sensor*", "trigger*"};

/// By these, a line shows that its string is the name of a layer.
const Phrases mapCodeWords{"layer*", "map", "tmx*", "tiled*", "tilemap", "name", "objects"};

const Phrases sizeCodeWords{"width", "height", "w", "h", "size", "rect*", "poly*", "points", "shape*"};

const Phrases testingCodeWords{"check*", "colliderect", "collidepoint", "collides with", "on collision"};

/// For a line that uses a layer, the variable that gets its content: the `a` of `a = layer.objects` or of
/// `a.loadTiles(layer)`. Empty for none.
std::string_view heirIn(const CodeLine& line) {
    const auto lastWord = std::find_if(line.value.rbegin(), line.value.rend(), isWordToken);
    if (lastWord != line.value.rend())
        return has(std::string(*lastWord), {"objects", "tiles", "data", "layer"}) ? line.variable : "";
    const auto call = std::ranges::find(line.tokens, "(");
    const bool isLoading = call != line.tokens.end() && call - line.tokens.begin() > 2 && call[-2] == "." &&
                           call[-1].starts_with("load") && call[-3] != "this" && call[-3] != "self";
    return isLoading ? call[-3] : "";
}

/// Finds the lines of one file that handle a layer.
class LayerUses {
public:
    LayerUses(CodeLines lines, const LayerNames& names) : lines_(lines), names_(names) {
        for (const CodeLine& line : lines)
            layers_.push_back(names.meantBy(line));
    }

    const LayerSet& layersOf(std::size_t line) const { return layers_[line]; }

    /// The block of line `first`, and those of the lines that use a variable which holds its layer. The names
    /// of layers are left out of their texts.
    std::vector<CodeLine> linesAbout(std::size_t first) const {
        constexpr std::size_t mostLines = 500;
        std::vector<CodeLine> found;
        addBlock(first, found);
        std::set holders{lines_[first].variable};
        holders.erase("");
        for (std::size_t i = first + 1; i < std::min(lines_.size(), first + mostLines) && !holders.empty();
             ++i) {
            const CodeLine& line = lines_[i];
            holders.erase(line.variable);
            if (std::ranges::none_of(line.tokens,
                                     [&](std::string_view one) { return holders.contains(one); }))
                continue;
            addBlock(i, found);
            if (const std::string_view heir = heirIn(line); !heir.empty())
                holders.insert(heir);
        }
        return found;
    }

private:
    /// Adds the line, and those of the block that it opens, as far as they name no other layer.
    void addBlock(std::size_t first, std::vector<CodeLine>& found) const {
        // What follows a test for collision is what happens then.
        const bool isTest = has(lines_[first].text, testingCodeWords);
        const std::size_t last = first + (isTest ? 0 : blockOf(lines_.subspan(first)).size());
        for (std::size_t i = first;
             i <= last && (i == first || std::ranges::includes(layers_[first], layers_[i])); ++i) {
            CodeLine& copy = found.emplace_back(lines_[i]);
            for (const std::string_view token : lines_[i].tokens)
                if (isStringToken(token) && !names_.named(unquoted(token)).empty())
                    copy.text.erase(copy.text.find(token), token.size());
        }
    }

    CodeLines lines_;
    const LayerNames& names_;
    std::vector<LayerSet> layers_;
};

/// Null for none.
const CodeLine* lineOfCollision(const std::string& layer, const std::vector<CodeLine>& lines) {
    if (std::ranges::any_of(lines, [](const CodeLine& line) { return has(line.text, sensingCodeWords); }))
        return nullptr;
    // A game that keeps a layer among its "walls" says something, unless it only repeats the layer's name.
    const Phrases words = has(layer, wallWords)
                              ? solidCodeWords
                              : solidCodeWords + Phrases{"wall", "walls", "platform", "platforms"};
    const auto found = std::ranges::find_if(lines, [&](const CodeLine& line) {
        return has(line.text, words) && !has(line.text, testingCodeWords) && !hasPurpose(line.text);
    });
    return found == lines.end() ? nullptr : &*found;
}

/// The line that calls a function, a class or its heir that makes a static body. Null for none.
const CodeLine* lineOfStaticBody(const SourceText& source, const std::vector<CodeLine>& lines) {
    for (const CodeLine& line : lines)
        for (std::size_t i = 0; i + 1 < line.tokens.size(); ++i) {
            const CodeLines own =
                line.tokens[i + 1] == "(" ? source.declarationOf(line.tokens[i]) : CodeLines();
            const auto says = [&](const Phrases& words) {
                return std::ranges::any_of(own[0].tokens, [&](std::string_view name) {
                    return std::ranges::any_of(source.declarationOf(name),
                                               [&](const CodeLine& one) { return has(one.text, words); });
                });
            };
            if (!own.empty() && !hasPurpose(line.text) && says({"static body", "type static"}) &&
                !says(sensingCodeWords + Phrases{"dynamic body"}))
                return &line;
        }
    return nullptr;
}

void noteWords(GameCode& code, const CodeLine& line) {
    constexpr std::size_t longestName = 64;
    code.hasGravity |=
        line.text.find("ravity") != std::string::npos || line.text.find("GRAVITY") != std::string::npos;
    for (std::size_t i = 0; i < line.tokens.size(); ++i)
        if (const std::string_view token = line.tokens[i];
            isStringToken(token) && token.size() <= longestName && !isJsonKey(line.tokens, i))
            code.quoted.insert(folded(unquoted(token)));
        else if (i > 0 && line.tokens[i - 1] == ".")
            code.members.insert(folded(token));
}

void noteUse(GameCode& code, const SourceText& source, const std::string& layer,
             const std::vector<CodeLine>& about) {
    if (const CodeLine* line = lineOfCollision(layer, about))
        code.collisionUses.emplace(layer, line->place());
    else if (const CodeLine* maker = lineOfStaticBody(source, about))
        code.collisionUses.emplace(layer, maker->place());
    for (const CodeLine& line : about)
        if (has(line.text, sizeCodeWords))
            code.sizesRead.insert(layer);
        else if (line.text.find(".x,") != std::string::npos)
            code.placesRead.insert(layer);
}

std::map<std::string, GameCode::Regard> regardsOf(const ProjectFacts& maps, const GameCode& code,
                                                  const LayerSet& handled) {
    std::map<std::string, int> votes;
    std::size_t mapsWithWalls = 0;
    for (const MapFacts* map : maps) {
        LayerSet names;
        bool hasWalls = false;
        for (const LayerFacts& layer : map->layers) {
            names.insert(layer.name);
            hasWalls |= layer.placed + layer.objects.size() > 0 && code.collisionUses.contains(layer.name);
        }
        mapsWithWalls += hasWalls ? 1 : 0;
        for (const std::string& name : names)
            votes[name] += hasWalls ? 1 : -1;
    }
    using enum GameCode::Regard;
    std::map<std::string, GameCode::Regard> regards;
    for (const auto& [name, vote] : votes)
        regards[name] = handled.contains(name) || code.collisionUses.empty() ? open
                        : vote < 0 || mapsWithWalls * 2 < maps.size()        ? ignored
                                                                             : passedOver;
    return regards;
}

bool namesLayersOfMaps(const SourceText& source, const LayerNames& names) {
    return std::ranges::any_of(source.files(), [&](const auto& file) {
        return std::ranges::any_of(file.second, [&](const CodeLine& line) {
            return !names.meantBy(line).empty() && has(line.text, mapCodeWords);
        });
    });
}

} // namespace

GameCode::GameCode(const SourceText& source, const ProjectFacts& maps) {
    const LayerNames names(source, maps);
    // Where some lines plainly name layers, the "water" of other lines is rather a state or a sound.
    const bool needsMapWords = namesLayersOfMaps(source, names);
    LayerSet handled; // For more than to draw them.
    for (const auto& [file, lines] : source.files()) {
        const LayerUses uses(lines, names);
        for (std::size_t i = 0; i < lines.size(); ++i) {
            noteWords(*this, lines[i]);
            for (const std::string& layer : uses.layersOf(i)) {
                quoted.insert(folded(layer));
                if (has(lines[i].text, {"draw layer", "render layer", "render tile layer"}))
                    continue;
                handled.insert(layer);
                if (!has(layer, purposeWords) && (!needsMapWords || has(lines[i].text, mapCodeWords)) &&
                    !(collisionUses.contains(layer) && sizesRead.contains(layer)))
                    noteUse(*this, source, layer, uses.linesAbout(i));
            }
        }
    }
    regards = regardsOf(maps, *this, handled);
    phaser = readPhaserRules(source, names);
    ownTests = readOwnTests(source, names);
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

GameCode::Regard GameCode::regardOf(const std::string& glob) const {
    std::optional<Regard> least;
    for (const auto& [name, regard] : regards)
        if (matchesGlob(glob, name))
            least = std::min(least.value_or(regard), regard);
    return least.value_or(Regard::open);
}

} // namespace cellbake
