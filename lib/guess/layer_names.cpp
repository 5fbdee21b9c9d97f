#include "guess/layer_names.hpp"

#include "core/unicode.hpp"
#include "guess/wall_signs.hpp"

namespace cellbake {
namespace {

/// A number, or a variable that looks as if it means one layer throughout the game.
bool isConstant(std::string_view token) {
    const std::string name(token);
    return token[0] <= 'Z' ||
           (has(name, {"layer"}) && !has(name, {"^layer$", "^layer name$", "^layer index$", "^layer id$"}));
}

} // namespace

bool isJsonKey(Tokens tokens, std::size_t index) {
    return index >= 2 && tokens[index - 1] == "[" && isStringToken(tokens[index]) &&
           has(unquoted(tokens[index]), {"^objects$", "^tiles$", "^data$", "^properties$", "^layers$"}) &&
           !has(std::string(tokens[index - 2]), {"layers", "objects"});
}

LayerNames::LayerNames(const SourceText& source, const ProjectFacts& maps) : source_(source) {
    LayerSet names;
    for (const MapFacts* map : maps) {
        std::int64_t index = 0, nextTiles = 0,
                     nextOther = std::ranges::count(map->layers, tiled::LayerKind::tiles, &LayerFacts::kind);
        for (const LayerFacts& layer : map->layers) {
            ++byIndex_[{index++, false}][layer.name];
            ++byIndex_[{layer.kind == tiled::LayerKind::tiles ? nextTiles++ : nextOther++, true}][layer.name];
            if (!layer.name.empty() && names.insert(layer.name).second)
                byFolded_.emplace(folded(layer.name), layer.name);
        }
    }
    for (const auto& [file, lines] : source.files())
        for (const CodeLine& line : lines)
            if (line.value.size() == 1 && isStringToken(line.value[0]) &&
                !named(unquoted(line.value[0])).empty())
                constants_.insert(line.variable);
}

LayerSet LayerNames::named(const std::string& text) const {
    const std::string key = folded(text);
    LayerSet found;
    for (auto [each, end] =
             byFolded_.equal_range(byFolded_.contains(key) ? key : key.substr(key.rfind('/') + 1));
         each != end; ++each)
        found.insert(each->second);
    return found.contains(text) ? LayerSet{text} : found;
}

LayerSet LayerNames::containing(const std::string& text) const {
    constexpr std::size_t shortestPart = 4;
    const std::string part = folded(text);
    LayerSet found = named(text);
    for (const auto& [key, name] : byFolded_)
        if (part.size() >= shortestPart && key.find(part) != std::string::npos)
            found.insert(name);
    return found;
}

LayerSet LayerNames::at(std::int64_t index, bool tilesFirst) const {
    const auto names = byIndex_.find({index, tilesFirst});
    if (names == byIndex_.end())
        return {};
    const std::size_t most = std::ranges::max_element(names->second, {}, &Counts::value_type::second)->second;
    LayerSet found;
    for (const auto& [name, count] : names->second)
        if (count == most)
            found.insert(name);
    return found;
}

/// For `layers[2]`, `getLayers().get(2)`, `getLayer(2)` and pytmx's `get_tile_gid(x, y, 2)`.
LayerSet LayerNames::indexedBy(Tokens tokens, const CodeLine& line) const {
    const auto startsWith = [&](std::initializer_list<std::string_view> words) {
        return tokens.size() > words.size() && std::equal(words.begin(), words.end(), tokens.begin());
    };
    const bool isLong = startsWith({"getLayers", "(", ")", ".", "get", "("});
    if (!isLong && !startsWith({"layers", "["}) && !startsWith({"Layers", "["}) &&
        !startsWith({"getLayer", "("}) && !startsWith({"get_tile_gid", "("}))
        return {};
    const std::vector<Tokens> arguments = itemsOf(tokens.subspan(isLong ? 5 : 1));
    // The variable of a loop starts at a number too.
    const bool isFixed = !arguments.empty() && isConstant(arguments.back().back());
    const auto index = isFixed ? source_.idsOf(arguments.back(), line) : std::nullopt;
    return index && index->size() == 1
               ? at(index->front().first - (line.isIn(".lua") ? 1 : 0), line.isIn(".py"))
               : LayerSet();
}

LayerSet LayerNames::meantBy(const CodeLine& line) const {
    const auto holds = [&](std::string_view text) { return line.text.find(text) != std::string::npos; };
    // Then a string stands for all names that contain it.
    const bool isSearch =
        (holds(".name") || holds("getName")) && line.tokens[0] != "for" &&
        has(line.text, {"in", "contains", "includes", "startswith", "starts with", "find", "match"});
    LayerSet found;
    for (std::size_t i = 0; i < line.tokens.size(); ++i) {
        std::string_view token = line.tokens[i];
        found.merge(indexedBy(Tokens(line.tokens).subspan(i), line));
        // A plain variable of another file is another variable.
        if (const CodeLine* setter = constants_.contains(token) && token != line.variable
                                         ? source_.setterOf(token, line)
                                         : nullptr;
            setter && setter->value.size() == 1 && (setter->file == line.file || isConstant(token)))
            token = setter->value[0];
        if (isStringToken(token) && !isJsonKey(line.tokens, i))
            found.merge(isSearch ? containing(unquoted(token)) : named(unquoted(token)));
    }
    return found;
}

} // namespace cellbake
