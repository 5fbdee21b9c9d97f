#include "triggers.hpp"

#include "core/text.hpp"
#include "errand.hpp"
#include "loader/queries.hpp"

#include <climits>
#include <set>

namespace cellbake::play {

Triggers triggersAt(const loader::World& world, Vec2 point) {
    Triggers triggers;
    for (const Zone* zone : zonesAt(world, point)) {
        if (const Property* hides = findProperty(zone->properties, "hides"))
            triggers.layers.try_emplace(hides->value, false);
        if (const Property* shows = findProperty(zone->properties, "shows"))
            triggers.layers[shows->value] = true;
        if (const Property* speed = findProperty(zone->properties, "speed"))
            triggers.speed *= std::clamp(parseReal(speed->value).value_or(1), 0.1, 10.0);
    }
    return triggers;
}

void useTileNear(const loader::World& world, Vec2 point) {
    const std::span<loader::LiveLayer> layers = world.liveLayers().all();
    if (layers.empty())
        return;
    for (const Place place : placesByNearness(world.map().grid(), point))
        for (std::size_t fromTop = 1; fromTop <= layers.size(); ++fromTop) {
            loader::LiveLayer& layer = layers[layers.size() - fromTop];
            const TileNumber number = layer.numberAt(place);
            if (number == 0 || !world.isOn(layer.entry().switchIndex))
                continue;
            const LiveTile& tile = layer.tile(number);
            if (const Property* becomes = findProperty(tile.properties, "becomes")) {
                const auto id =
                    int(std::clamp<std::int64_t>(parseInteger(becomes->value).value_or(-1), -1, INT_MAX));
                return world.liveLayers().setTile(
                    pathOfLayer(world.map().layout().layers, layer.entry().layer), place,
                    id < 0 ? std::nullopt : std::optional(TileId{tile.tileset, id, tile.flips}));
            }
        }
}

std::vector<std::string> separateLayerNames(const Layout& layout) {
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const LayerEntry& layer : layout.layers)
        if (layer.startsOn && seen.insert(layer.name).second)
            names.push_back(layer.name);
    return names;
}

} // namespace cellbake::play
