#include "scene/object_ids.hpp"

#include "scene/layer_state.hpp"

#include <fmt/format.h>

namespace cellbake {

ObjectIds::ObjectIds(const tiled::Map& map, int base) : base_(base) {
    std::int64_t count = 0;
    tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) {
        count += std::ssize(layer.objects);
        for (const tiled::Object& object : layer.objects) {
            highest_ = std::max(highest_, object.id);
            owners_.try_emplace(object.id, &object);
        }
    });
    if (count + highest_ + base > limits::coordinate)
        map.origin.fail(fmt::format("object ids run past the limit of {}", limits::coordinate));
    addReferred(map.properties);
    addReferred(map.worldProperties.value_or(Properties()));
    tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) {
        addReferred(layer.properties);
        for (const tiled::Object& object : layer.objects)
            addReferred(object.properties);
    });
}

void ObjectIds::addReferred(const Properties& properties) {
    for (const Property& property : properties) {
        addReferred(property.members);
        if (property.type == "object" && property.value != "0" && has(property))
            referred_.insert(owners_.at(std::stoi(property.value)));
    }
}

int ObjectIds::assign(const tiled::Object& object) {
    return base_ + (object.id != 0 && owners_.at(object.id) == &object ? object.id : ++highest_);
}

bool ObjectIds::has(const Property& reference) const {
    const std::int64_t id = std::stoll(reference.value);
    return id == int(id) && owners_.contains(int(id));
}

void ObjectIds::forEachDangling(const Properties& properties,
                                const std::function<void(const Property&)>& visit) const {
    for (const Property& property : properties) {
        forEachDangling(property.members, visit);
        if (property.type == "object" && property.value != "0" && !has(property))
            visit(property);
    }
}

Properties ObjectIds::withReferences(Properties properties) const {
    std::erase_if(properties, servesOnlyLint);
    for (Property& property : properties) {
        property.members = withReferences(std::move(property.members));
        if (property.type != "object" || property.value == "0")
            continue;
        // A reference to a deleted object becomes 0, or it might point at another object by chance.
        property.value = has(property) ? std::to_string(base_ + std::stoi(property.value)) : "0";
    }
    return properties;
}

} // namespace cellbake
