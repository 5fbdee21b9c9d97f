#include "guess/name_census.hpp"

#include "scene/layer_state.hpp"
#include "scene/shapes.hpp"

#include <algorithm>

namespace cellbake {
namespace {

void addTo(NameCensus::Counts& sum, const NameCensus::Counts& more) {
    for (const auto& [name, count] : more)
        sum[name] += count;
}

NameKind kindOf(tiled::LayerKind kind) {
    switch (kind) {
    case tiled::LayerKind::tiles:
        return NameKind::tileLayer;
    case tiled::LayerKind::image:
        return NameKind::imageLayer;
    case tiled::LayerKind::objects:
        return NameKind::objectLayer;
    default:
        return NameKind::group;
    }
}

} // namespace

NameCensus::NameCensus(const std::vector<tiled::Map>& maps, bool countsSettings)
    : countsSettings_(countsSettings) {
    std::set<const tiled::Tileset*> tilesets;
    for (const tiled::Map& map : maps) {
        for (const tiled::Layer& layer : map.layers)
            countLayer(layer, true, "");
        for (const auto& [firstGid, tileset] : map.tilesets) {
            tilesets.insert(tileset.get());
            ++names_[NameKind::tileset][tileset->name];
            if (!countsSettings)
                continue;
            tiled::forEachLayer(map.layers, [&, &name = tileset->name](const tiled::Layer& layer) {
                if (layer.kind == tiled::LayerKind::tiles)
                    count(NameKind::layerTileset, layer.name + '/' + name);
            });
        }
    }
    for (const tiled::Tileset* tileset : tilesets)
        for (const auto& [id, tile] : tileset->tiles) {
            count(NameKind::tileClass, tile.className);
            countFlags(NameKind::tileFlag, tile.properties);
            for (const tiled::Object& collider : tile.colliders)
                count(NameKind::objectClass, collider.className);
        }
}

void NameCensus::count(NameKind kind, const std::string& name) {
    if (!name.empty())
        ++names_[kind][name];
}

void NameCensus::countSettings(const Properties& properties) {
    for (std::size_t i = 0; countsSettings_ && i < properties.size(); ++i)
        count(NameKind::setting, properties[i].name + '=' + properties[i].value);
}

void NameCensus::countFlags(NameKind kind, const Properties& properties) {
    countSettings(properties);
    static const BakeOptions::Names any{"*"};
    for (const Property& property : properties)
        if (hasTrueProperty(any, {property}))
            count(kind, property.name);
}

void NameCensus::countObjects(const tiled::Layer& layer) {
    std::size_t shapes = 0;
    for (const tiled::Object& object : layer.objects) {
        count(NameKind::objectClass, object.className);
        if (object.shape == tiled::Shape::tile)
            countFlags(NameKind::tileFlag, object.properties);
        else
            countSettings(object.properties);
        if (!object.name.empty() || !isOutlineShape(object)) {
            count(NameKind::entity, object.name.empty() ? object.className : object.name);
            continue;
        }
        ++shapes;
        if (const std::string& className = object.className.empty() ? layer.className : object.className;
            !className.empty())
            ++shapeClasses_[layer.name][className];
    }
    if (shapes > 0 && shapes == layer.objects.size())
        count(NameKind::shapeLayer, layer.name);
}

bool NameCensus::countLayer(const tiled::Layer& layer, bool isInVisibleGroup, const std::string& groupPath) {
    const std::string path = groupPath + '/' + layer.name;
    count(NameKind::layerPath, path);
    ++names_[kindOf(layer.kind)][layer.name];
    count(NameKind::layerClass, layer.className);
    countFlags(NameKind::layerFlag, layer.properties);
    countObjects(layer);
    const bool isVisible = isInVisibleGroup && layer.visible;
    bool hasContent = layer.image || std::any_of(layer.chunks.begin(), layer.chunks.end(),
                                                 [](const auto& chunk) { return !chunk.tiles.empty(); });
    for (const tiled::Layer& inner : layer.layers)
        hasContent |= countLayer(inner, isVisible, path);
    if (isVisible && hasContent)
        count(NameKind::drawnLayer, layer.name);
    return isVisible && hasContent;
}

void NameCensus::add(const NameCensus& other) {
    for (const auto& [kind, counts] : other.names_)
        addTo(names_[kind], counts);
    for (const auto& [layer, counts] : other.shapeClasses_)
        addTo(shapeClasses_[layer], counts);
}

NameCensus::Counts NameCensus::namesOf(const std::set<NameKind>& kinds) const {
    Counts sum;
    for (const auto& [kind, counts] : names_)
        if (kinds.contains(kind))
            addTo(sum, counts);
    return sum;
}

} // namespace cellbake
