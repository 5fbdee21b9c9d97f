#include "guess/code_walls.hpp"

#include "guess/wall_signs.hpp"
#include "scene/layer_state.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace {

using Rules = std::vector<const TileRule*>;

bool picks(const TileRule& rule, const TileFacts& tile) {
    return rule.kind == TileRule::byShapes ? tile.hasShapes
           : rule.kind == TileRule::byProperty
               ? isSolid(rule.settings, "", "", tile.properties)
               : rule.gids.contains(tile.gid) == (rule.kind == TileRule::byGid);
}

/// The rule by which the tile blocks. Null for none.
const TileRule* ruleFor(const Rules& rules, const TileFacts& tile) {
    const TileRule* last = nullptr;
    for (const TileRule* rule : rules)
        last = picks(*rule, tile) ? rule : last;
    return last && last->blocks ? last : nullptr;
}

/// All that the rules take by gid in the tileset of this tile, whether a map has them yet or not.
IdRanges idsBeside(const Rules& rules, const TileFacts& tile) {
    const std::int64_t firstGid = tile.gid - tile.id;
    std::set<std::int64_t> starts{firstGid};
    for (const TileRule* rule : rules)
        for (const IdRange range : rule->gids)
            starts.insert({std::max(range.first, firstGid), std::max(range.last + 1, firstGid)});
    IdRanges ids;
    bool isOpen = false;
    for (const std::int64_t gid : starts) {
        if (tile.nextFirstGid > 0 && gid >= tile.nextFirstGid)
            break;
        const bool blocks = ruleFor(rules, {{}, 0, false, "", 0, gid, 0}) != nullptr;
        if (blocks && !isOpen)
            ids.push_back({gid - firstGid, IdRange::open});
        else if (!blocks && isOpen && gid <= IdRange::open)
            ids.back().last = gid - firstGid - 1;
        isOpen = blocks;
    }
    return ids;
}

/// The tile layers of one name.
struct RuledLayer {
    std::vector<const TileFacts*> tiles{};
    Rules rules{};
};

class RuleApplier {
public:
    RuleApplier(const ProjectFacts& maps, const TileRules& rules) : rules_(rules) {
        forEachLayer(maps, [&](const LayerFacts& layer) {
            for (const TileFacts& tile : layer.tiles)
                layers_[layer.name].tiles.push_back(&tile);
        });
        for (auto& [name, layer] : layers_)
            for (const TileRule& rule : rules.rules)
                if (!rule.layers || rule.layers->contains(name))
                    layer.rules.push_back(&rule);
    }

    CodeWalls apply(bool areSure, const Answers& answers) && {
        for (auto& [name, layer] : layers_) {
            if (rules_.unread.empty() || !layer.rules.empty())
                found_.decided.insert(name);
            const auto picked = std::ranges::find_if(
                layer.tiles, [&rules = layer.rules](const TileFacts* tile) { return ruleFor(rules, *tile); });
            if (picked != layer.tiles.end() &&
                isTaken(name, ruleFor(layer.rules, **picked)->place, areSure, answers))
                suggestWalls(name, layer);
            else
                layer.rules.clear();
        }
        if (found_.walls.empty() && found_.doubts.empty())
            found_.decided.clear();
        for (const std::string& name : found_.decided)
            suggestExceptions(name, layers_.at(name));
        if (!rules_.unread.empty())
            found_.cautions.push_back("the tiles or layers that block are computed in " + rules_.unread);
        return std::move(found_);
    }

private:
    /// Tiles that collide stop only those whom the game lets collide with their layer.
    bool isTaken(const std::string& name, const std::string& place, bool areSure, const Answers& answers) {
        const auto met = rules_.met.find(name);
        const bool isMet = met != rules_.met.end(), isPlain = isMet && !met->second;
        const bool isLeftOut = !isMet && std::ranges::any_of(rules_.met, [&](const auto& one) {
            return layers_.contains(one.first);
        });
        const bool isLikely = !isLeftOut && (isPlain || !hasPurpose(name));
        if (isPlain && !hasPurpose(name))
            return true;
        const auto answer = answers.find(name);
        const char* but = !areSure ? "may be picked by id"
                          : isMet  ? "collide, maybe to hurt or to trigger something,"
                                   : "collide, but maybe not with the player,";
        return found_.doubts
            .emplace_back(Doubt{Doubt::pickedTiles, name, fmt::format("has tiles that {} in {}", but, place),
                                answer == answers.end() ? isLikely : answer->second})
            .blocks;
    }

    void suggest(const char* option, const std::string& value, const std::string& evidence) {
        if (suggested_.emplace(option, value).second)
            found_.suggestions.push_back({option, value, evidence});
    }

    void suggestWalls(const std::string& name, const RuledLayer& layer) {
        found_.walls.insert(name);
        const bool isWhole = std::ranges::all_of(layer.tiles, [&](const TileFacts* tile) {
            const TileRule* rule = ruleFor(layer.rules, *tile);
            return rule && rule->kind <= TileRule::exceptGid;
        });
        std::set<std::pair<std::string, std::int64_t>> tilesets; // With their first gids.
        for (const TileFacts* tile : layer.tiles) {
            const TileRule* rule = ruleFor(layer.rules, *tile);
            if (!rule)
                continue;
            const std::string evidence = "by the code in " + rule->place;
            if (isWhole) {
                found_.whole.insert(name);
                suggest("collision-layer", name, evidence);
            } else if (rule->kind <= TileRule::exceptGid &&
                       tilesets.emplace(tile->tileset, tile->gid - tile->id).second) {
                const TileChoice choice{name + '/' + tile->tileset, idsBeside(layer.rules, *tile)};
                suggest("solid-tile", solidTiles_.emplace_back(choice.text()), evidence);
            }
            for (const std::string& setting : rule->settings) {
                settings_.insert(setting);
                setting.ends_with("=true")
                    ? suggest("collision-property", setting.substr(0, setting.rfind('=')), evidence)
                    : suggest("solid", setting, evidence);
            }
        }
    }

    /// A property or a shape makes its tile block on every layer, and an id does so in every map.
    void suggestExceptions(const std::string& name, const RuledLayer& layer) {
        const BakeOptions::Names settings(settings_.begin(), settings_.end());
        const bool blocksMore = std::ranges::any_of(layer.tiles, [&](const TileFacts* tile) {
            return !ruleFor(layer.rules, *tile) &&
                   (tile->hasShapes || isSolid(settings, "", "", tile->properties) ||
                    isChosenTile(solidTiles_, name, tile->tileset, tile->id));
        });
        if (blocksMore && !found_.walls.contains(name))
            suggest("not-solid", name, "the code does not make its tiles block");
        else if (blocksMore)
            found_.cautions.push_back(fmt::format("more tiles block on \"{}\" than the code picks", name));
    }

    const TileRules& rules_;
    std::map<std::string, RuledLayer> layers_;
    std::set<std::pair<std::string, std::string>> suggested_;
    std::set<std::string> settings_;
    std::vector<std::string> solidTiles_;
    CodeWalls found_;
};

} // namespace

CodeWalls wallsByRules(const ProjectFacts& maps, const TileRules& rules, bool areSure,
                       const Answers& answers) {
    return RuleApplier(maps, rules).apply(areSure, answers);
}

} // namespace cellbake
