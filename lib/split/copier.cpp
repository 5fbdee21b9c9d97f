#include "split/copier.hpp"

#include "tiled/json_to_xml.hpp"
#include "tiled/properties.hpp"
#include "tiled/references.hpp"

namespace cellbake {

using pugi::xml_node;

Copier::Copier(const tiled::Map& map, Path folder) : from_(map.path.parent_path()), to_(std::move(folder)) {
    const auto learnFromObjects = [&](const std::vector<tiled::Object>& objects) {
        for (const tiled::Object& object : objects)
            learnTypes(object.origin.node, object.properties);
    };
    learnTypes(map.origin.node, map.properties);
    tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) {
        learnTypes(layer.origin.node, layer.properties);
        learnFromObjects(layer.objects);
    });
    for (const auto& [firstGid, tileset] : map.tilesets) {
        for (const auto& [id, tile] : tileset->tiles) {
            learnTypes(tile.origin.node, tile.properties);
            learnTypes(tile.origin.node.child("objectgroup"), tile.properties);
            learnFromObjects(tile.colliders);
        }
    }
}

void Copier::learnTypes(xml_node owner, const Properties& properties) {
    for (const xml_node node : owner.child("properties").children("property"))
        if (const Property* property = tiled::findSorted(properties, node.attribute("name").value()))
            learnType(node, *property);
}

void Copier::learnType(xml_node node, const Property& property) {
    if (node.attribute(tiled::guessedTypeAttribute))
        untyped_[node] = &property;
    if (property.type != "list") {
        learnTypes(node, property.members);
        return;
    }
    auto member = property.members.begin();
    for (const xml_node item : node.children("item"))
        if (member != property.members.end())
            learnType(item, *member++);
}

xml_node Copier::withoutChildren(xml_node parent, xml_node source) const {
    const xml_node copy = parent.append_child(source.name());
    const auto found = untyped_.find(source);
    const Property* read = found == untyped_.end() ? nullptr : found->second;
    const std::string_view type = read ? read->type.c_str() : source.attribute("type").value();
    for (const pugi::xml_attribute attribute : source.attributes()) {
        const std::string_view name = attribute.name();
        if (name == "source" || name == "template" || (type == "file" && name == "value"))
            setAttribute(copy, attribute.name(), tiled::rebased(attribute.value(), from_, to_));
        else if (!tiled::isTranslatorsMark(name))
            setAttribute(copy, attribute.name(), attribute.value());
    }
    if (read)
        setAttribute(copy, "type", type);
    if (read && !read->customType.empty())
        setAttribute(copy, "propertytype", read->customType);
    return copy;
}

xml_node Copier::withProperties(xml_node parent, xml_node source) const {
    const xml_node copy = withoutChildren(parent, source);
    for (const xml_node properties : source.children("properties"))
        whole(copy, properties);
    return copy;
}

xml_node Copier::whole(xml_node parent, xml_node source) const {
    if (source.type() != pugi::node_element)
        return parent.append_copy(source);
    const xml_node copy = withoutChildren(parent, source);
    for (const xml_node child : source)
        whole(copy, child);
    return copy;
}

} // namespace cellbake
