#include "scene/suggestions.hpp"

#include "core/unicode.hpp"
#include "scene/layer_state.hpp"

namespace cellbake {
namespace {

using Names = BakeOptions::Names;

/// "Over1" and "Over 2" are one rule.
std::string withoutNumber(const std::string& name) {
    return name.substr(0, name.find_last_not_of("0123456789 _-") + 1);
}

const Names& highWords() {
    static const Names words{"*above*", "over",        "over?player", "overplayer", "overhead*",
                             "roof*",   "foreground*", "canopy",      "treetop*"};
    return words;
}

void suggestProperties(std::set<Suggestion>& found, const char* option, const Names& words,
                       const Properties& properties) {
    for (const Property& property : properties)
        if (hasTrueProperty(words, {property}))
            found.insert({option, property.name});
}

template <class Visit>
void forEachTile(const tiled::Map& map, Visit visit) {
    for (const auto& [firstGid, tileset] : map.tilesets)
        for (const auto& [id, tile] : tileset->tiles)
            visit(tile);
}

} // namespace

std::set<Suggestion> suggestHighRules(const tiled::Map& map) {
    std::set<Suggestion> found;
    const auto consider = [&](const std::string& className, const Properties& properties) {
        if (!className.empty() && isNamed(highWords(), className))
            found.insert({"high-class", className});
        suggestProperties(found, "high-property", highWords(), properties);
    };
    tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) {
        if (layer.kind == tiled::LayerKind::objects)
            return;
        consider(layer.className, layer.properties);
        if (const std::string stem = withoutNumber(layer.name); isNamed(highWords(), stem))
            found.insert({"high-layer", stem == layer.name ? stem : stem + '*'});
    });
    forEachTile(map, [&](const tiled::Tile& tile) { consider(tile.className, tile.properties); });
    return found;
}

std::set<Suggestion> suggestCollisionRules(const tiled::Map& map) {
    const Names layerWords{"*collision*", "*collider*"};
    const Names propertyWords{"collides", "collision", "collidable", "solid", "blocked", "blocks"};
    std::set<Suggestion> found;
    tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) {
        if (layer.kind == tiled::LayerKind::image ||
            (!isNamed(layerWords, layer.name) && !isNamed(layerWords, layer.className)))
            return;
        found.insert({"collision-layer", isNamed(layerWords, layer.name) ? layer.name : layer.className});
        if (layer.kind == tiled::LayerKind::tiles && isNamed({"collision", "collisions"}, layer.name))
            found.insert({"skip-layer", layer.name});
    });
    forEachTile(map, [&](const tiled::Tile& tile) {
        suggestProperties(found, "collision-property", propertyWords, tile.properties);
    });
    return found;
}

} // namespace cellbake
