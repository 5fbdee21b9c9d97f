#include "guess/tile_rules.hpp"

#include "core/text.hpp"
#include "guess/wall_signs.hpp"

namespace cellbake {
namespace {

using Words = std::set<std::string_view>;

const Words layerMakers{"createLayer", "createStaticLayer", "createDynamicLayer"},
    ruleCalls{"setCollision",        "setCollisionBetween",    "setCollisionByExclusion",
              "setCollisionByIndex", "setCollisionByProperty", "setCollisionFromCollisionGroup"},
    colliderCalls{"collider", "collide", "addCollider", "convertTilemap", "convertTilemapLayer"};

struct Call {
    std::string_view name, receiver;
    std::vector<Tokens> arguments;
};

std::vector<Call> callsIn(const CodeLine& line, const Words& names) {
    std::vector<Call> calls;
    const Tokens tokens = line.tokens;
    for (std::size_t i = 2; i + 1 < tokens.size(); ++i)
        if (tokens[i - 1] == "." && tokens[i + 1] == "(" && names.contains(tokens[i]))
            calls.push_back({tokens[i],
                             tokens[i - (i > 2 && (tokens[i - 2] == "?" || tokens[i - 2] == "!") ? 3 : 2)],
                             itemsOf(tokens.subspan(i + 1))});
    return calls;
}

class PhaserReader {
public:
    PhaserReader(const SourceText& source, const LayerNames& layers) : source_(source), layers_(layers) {}

    TileRules read() && {
        for (const auto& [file, lines] : source_.files()) {
            if (std::ranges::none_of(Words{".js", ".jsx", ".mjs", ".ts", ".html"},
                                     [&name = file](std::string_view end) { return name.ends_with(end); }))
                continue;
            // A call on the map is for its first layer in Phaser 2, and later for the one that it made last.
            std::optional<LayerSet> current = layers_.at(0, true);
            for (const CodeLine& line : lines) {
                for (const Call& call : callsIn(line, layerMakers))
                    if (call.arguments.size() > 1 && !has(std::string(call.arguments[1].back()), {"width"}) &&
                        !parseInteger(call.arguments[1][0]))
                        current = layersMadeBy(line);
                for (const Call& call : callsIn(line, ruleCalls))
                    readRule(call, line, current);
                for (const Call& call : callsIn(line, colliderCalls))
                    readCollider(call, line);
            }
        }
        return std::move(found_);
    }

private:
    /// For a name or an index. Nothing when the code computes it.
    std::optional<LayerSet> layersOf(Tokens argument, const CodeLine& line) const {
        const Tokens value = source_.valueOf(argument, line);
        if (value.size() == 1 && isStringToken(value[0]) && value[0].find("${") == std::string_view::npos)
            return layers_.named(unquoted(value[0]));
        const auto index = value.size() == 1 ? parseInteger(value[0]) : std::nullopt;
        return index ? std::optional(layers_.at(*index, true)) : std::nullopt;
    }

    std::optional<LayerSet> layersMadeBy(const CodeLine& line) const {
        const std::vector<Call> calls = callsIn(line, layerMakers);
        return calls.empty() || calls[0].arguments.empty() ? std::nullopt
                                                           : layersOf(calls[0].arguments[0], line);
    }

    /// The line that makes the layer in a variable. Null for none.
    const CodeLine* makerOf(std::string_view variable, const CodeLine& user) const {
        const CodeLine* line = source_.setterOf(variable, user);
        if (line && !variableOf(line->value).empty())
            line = source_.setterOf(variableOf(line->value), *line);
        return line && !callsIn(*line, layerMakers).empty() ? line : nullptr;
    }

    std::optional<LayerSet> targetOf(const Call& call, std::span<const Tokens> options, const CodeLine& line,
                                     const std::optional<LayerSet>& current) const {
        if (const CodeLine* maker = call.receiver == ")" ? &line : makerOf(call.receiver, line))
            return layersMadeBy(*maker);
        for (const Tokens option : options)
            if (const CodeLine* maker = makerOf(variableOf(option), line))
                return layersMadeBy(*maker);
            else if (option[0] != "true" && option[0] != "false")
                return layersOf(option, line);
        const CodeLine* setter = source_.setterOf(call.receiver, line);
        const bool isMap = !has(std::string(call.receiver), {"layer"}) &&
                           has(setter ? setter->text : std::string(call.receiver), {"map", "tilemap"});
        return isMap ? current : std::nullopt;
    }

    /// Gives whether it could be read.
    bool readTiles(TileRule& rule, const Call& call, const CodeLine& line) const {
        if (rule.kind == TileRule::byShapes)
            return true;
        if (rule.kind == TileRule::byProperty) {
            for (const Tokens item : itemsOf(source_.valueOf(call.arguments[0], line)))
                for (const std::string_view value :
                     item.size() > 2 && item[1] == ":" ? item.subspan(2) : Tokens())
                    if (isStringToken(value) || value == "true" || value == "false" || parseInteger(value))
                        rule.settings.push_back(plain(item[0]) + '=' + plain(value));
            return !rule.settings.empty();
        }
        const auto gids = source_.idsOf(call.arguments[0], line);
        rule.gids = gids.value_or(IdRanges());
        if (call.name == "setCollisionBetween" && rule.gids.size() == 1) {
            // An end that is computed is the size of the tileset.
            const auto last = source_.idsOf(call.arguments[1], line);
            rule.gids[0].last = last && last->size() == 1 ? last->front().last : IdRange::open;
        }
        return gids.has_value();
    }

    void readRule(const Call& call, const CodeLine& line, const std::optional<LayerSet>& current) {
        TileRule rule{call.name.ends_with("Exclusion")  ? TileRule::exceptGid
                      : call.name.ends_with("Property") ? TileRule::byProperty
                      : call.name.ends_with("Group")    ? TileRule::byShapes
                                                        : TileRule::byGid,
                      line.place()};
        const std::size_t needed = rule.kind == TileRule::byShapes  ? 0
                                   : call.name.ends_with("Between") ? 2
                                                                    : 1;
        if (call.arguments.size() < needed)
            return;
        const auto options = std::span(call.arguments).subspan(needed);
        rule.blocks = options.empty() || options[0][0] != "false";
        rule.layers = targetOf(call, options, line, current);
        const bool isRead = readTiles(rule, call, line);
        // A loop over the layers makes sense only with a mark on the tiles.
        if (isRead && (rule.layers || rule.kind >= TileRule::byProperty))
            found_.rules.push_back(rule);
        if (!isRead || !rule.layers)
            found_.unread = rule.place;
    }

    /// The layers that a variable is anywhere set to, or else to a list of.
    LayerSet layersIn(std::string_view variable, const CodeLine& user, bool mayBeList) const {
        LayerSet layers;
        for (const CodeLine* setter : source_.settersOf(variable, user)) {
            layers.merge(layersMadeBy(*setter).value_or(LayerSet()));
            if (mayBeList && (setter->value[0] == "[" || !variableOf(setter->value).empty()))
                for (const std::string_view token : setter->value)
                    layers.merge(layersIn(token, *setter, false));
        }
        return layers;
    }

    void readCollider(const Call& call, const CodeLine& line) {
        const bool isForAll = call.name.starts_with("convert");
        LayerSet layers;
        bool hasPlayer = isForAll;
        for (const Tokens party :
             std::span(call.arguments).first(std::min<std::size_t>(2, call.arguments.size())))
            for (const std::string_view token : party) {
                hasPlayer |= has(std::string(token), {"player*", "hero*", "character", "avatar", "joueur",
                                                      "perso", "jugador*", "jogador*"});
                layers.merge(layersIn(token, line, true));
            }
        const bool hasHandler = !isForAll && call.arguments.size() > 2 && call.arguments[2][0] != "null" &&
                                call.arguments[2][0] != "undefined";
        for (const std::string& layer : hasPlayer ? layers : LayerSet())
            found_.met.try_emplace(layer, true).first->second &= hasHandler;
    }

    static std::string plain(std::string_view token) {
        return isStringToken(token) ? unquoted(token) : std::string(token);
    }

    const SourceText& source_;
    const LayerNames& layers_;
    TileRules found_;
};

} // namespace

TileRules readPhaserRules(const SourceText& source, const LayerNames& layers) {
    return PhaserReader(source, layers).read();
}

} // namespace cellbake
