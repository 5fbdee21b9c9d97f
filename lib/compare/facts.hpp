// What is known of a thing, as named values, so that one routine can say what was edited.
#pragma once

#include "compare/difference.hpp"
#include "format/manifest.hpp"
#include "format/objects.hpp"

namespace cellbake::compare {

/// What two maps have under one key. An item that is missing is null.
template <class Key, class Item>
struct Pair {
    const Key* key;
    const Item *before, *after;
};

/// One for each key of either map, in order.
template <class Key, class Item>
std::vector<Pair<Key, Item>> pairsOf(const std::map<Key, Item>& before, const std::map<Key, Item>& after) {
    std::vector<Pair<Key, Item>> pairs;
    auto old = before.begin(), now = after.begin();
    while (old != before.end() || now != after.end()) {
        const bool hasOld = old != before.end() && (now == after.end() || !(now->first < old->first)),
                   hasNow = now != after.end() && (old == before.end() || !(old->first < now->first));
        pairs.push_back({hasOld ? &old->first : &now->first, hasOld ? &old->second : nullptr,
                         hasNow ? &now->second : nullptr});
        std::advance(old, hasOld ? 1 : 0);
        std::advance(now, hasNow ? 1 : 0);
    }
    return pairs;
}

class Facts {
public:
    /// Empty text is no fact.
    Facts& add(const std::string& field, std::string text);
    /// Each member of a class and item of a list is a fact of its own: "property stats.hp", "property
    /// loot[0]".
    Facts& add(const Properties& properties, const std::string& prefix = "property ");
    /// The facts of a part of the thing, each with `prefix` before its name.
    Facts& add(const std::string& prefix, const Facts& part);

    std::vector<Edit> editsTo(const Facts& after) const;

    auto operator<=>(const Facts&) const = default;

private:
    void addProperty(const std::string& field, const Property& property);

    std::map<std::string, Value> values_;
};

/// Tells things of one name apart.
class NameCounter {
public:
    /// The name, with "#2" after it the second time.
    std::string next(const std::string& name);

private:
    std::map<std::string, int> uses_;
};

/// Names the layers and tiers of a map in a way that stays when others come and go, as their indices do not.
class LayerNames {
public:
    explicit LayerNames(const Layout& layout);

    /// "Houses/Roofs", and "Houses/Roofs#2" for the next of that name. Empty where there is no such layer.
    std::string pathOf(int index) const { return has(index) ? paths_[index] : ""; }
    Switches switchesOf(int index) const;

    /// Its layer's name, and "#2" for the next of that name. Empty where there is no such tier.
    std::string tierName(int index) const { return std::size_t(index) < tiers_.size() ? tiers_[index] : ""; }
    TierSide sideOf(int tier) const {
        return std::size_t(tier) < tiers_.size() ? layout_.tiers[tier].side : TierSide::actors;
    }

private:
    bool has(int index) const { return std::size_t(index) < paths_.size(); }

    const Layout& layout_;
    std::vector<std::string> paths_, tiers_;
};

/// What a wall or a zone says, apart from its shape. A wall's label has no name.
ZoneLabel labelOf(const Piece& piece);
inline const ZoneLabel& labelOf(const Zone& zone) {
    return zone;
}

/// Such as "farm 12, flipped in x". Empty for no tile.
std::string tileText(const std::optional<TileId>& tile);

Facts factsOf(const Layout& layout);
Facts factsOf(const LayerEntry& layer);
Facts factsOf(const Plane& plane, const LayerNames& layers);
Facts factsOf(const Tier& tier, const Layout& layout);
/// Positions are measured from the entity's corner, so that moving it edits nothing.
Facts factsOf(const Entity& entity, const LayerNames& layers);
Facts factsOf(const SortedTile& tile, const LayerNames& layers);
Facts factsOf(const ZoneLabel& label, const LayerNames& layers);
Facts factsOf(const MapEntry& map);
Facts factsOf(const TilesetEntry& tileset);
Facts factsOf(const LiveLayerEntry& live, const LayerNames& layers);
Facts factsOf(const LiveTile& tile, const LayerNames& layers);
/// Of a tile of `layer` that is drawn among the sprites.
Facts factsOf(const DrawKey& key, const std::string& layer, const LayerNames& layers);

} // namespace cellbake::compare
