#include "triggers.hpp"

#include "core/text.hpp"
#include "loader/queries.hpp"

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

std::vector<std::string> separateLayerNames(const Layout& layout) {
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const LayerEntry& layer : layout.layers)
        if (layer.startsOn && seen.insert(layer.name).second)
            names.push_back(layer.name);
    return names;
}

} // namespace cellbake::play
