#include "split/tiled_cells.hpp"

#include "core/text.hpp"
#include "scene/projection.hpp"
#include "split/assignment.hpp"
#include "tiled/json_to_xml.hpp"
#include "tiled/properties.hpp"
#include "tiled/references.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <sstream>

namespace cellbake {
namespace {

using pugi::xml_node;

template <class Value>
void setAttribute(xml_node node, const char* name, const Value& value) {
    (node.attribute(name) ? node.attribute(name) : node.append_attribute(name)) =
        fmt::format("{}", value).c_str();
}

/// Copies a map's own elements into other files, so that nothing is lost that Tiled knows and we do not.
class Copier {
public:
    /// The copies are for files in `folder`.
    Copier(const tiled::Map& map, Path folder);

    // Each appends a copy of `source` to `parent`, and gives that copy.
    xml_node withoutChildren(xml_node parent, xml_node source) const;
    xml_node withProperties(xml_node parent, xml_node source) const;
    xml_node whole(xml_node parent, xml_node source) const;

private:
    void learnTypes(xml_node owner, const Properties& properties);
    void learnType(xml_node node, const Property& property);

    Path from_, to_;
    /// JSON leaves out the types of a class's members, and XML needs them. So each such element maps to the
    /// property as it was read, from which its copy takes the type.
    std::map<xml_node, const Property*> untyped_;
};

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

std::string fileText(const pugi::xml_document& document) {
    std::ostringstream text;
    text << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    document.save(text, "", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);
    return text.str();
}

class PartWriter {
public:
    PartWriter(const tiled::Map& map, const Part& part, const Copier& copier)
        : map_(map), part_(part), copier_(copier), small_(gridOfPart(map, part.tiles)) {
        const Vec2 shift = Projection(map).anchor(part.tiles.corner()) - Projection(small_).anchor({0, 0});
        position_ = {std::floor(shift.x), std::floor(shift.y)};
    }

    std::string worldEntry(const std::string& name) const {
        const Vec2 size = Projection(small_).bounds(Rect::at({}, small_.size)).size();
        return fmt::format(R"({{"fileName": "{}", "x": {}, "y": {}, "width": {}, "height": {}}})", name,
                           position_.x + 0.0, position_.y + 0.0, std::floor(size.x), std::floor(size.y));
    }

    std::string text(const pugi::xml_document& tilesets) const {
        pugi::xml_document document;
        xml_node node = copier_.withProperties(document, map_.origin.node);
        setAttribute(node, "infinite", 0);
        setSize(node);
        if (small_.staggersEven != map_.staggersEven)
            setAttribute(node, "staggerindex", small_.staggersEven ? "even" : "odd");
        setAttribute(node, "parallaxoriginx", map_.parallaxOrigin.x + position_.x);
        setAttribute(node, "parallaxoriginy", map_.parallaxOrigin.y + position_.y);
        for (const xml_node tileset : tilesets)
            node.append_copy(tileset);
        addLayers(node, map_.layers);
        return fileText(document);
    }

private:
    void setSize(xml_node node) const {
        setAttribute(node, "width", small_.size.width);
        setAttribute(node, "height", small_.size.height);
    }

    void addLayers(xml_node parent, const std::vector<tiled::Layer>& layers) const {
        const Part::Content nothing;
        for (const tiled::Layer& layer : layers) {
            const auto found = part_.layers.find(&layer);
            const Part::Content& content = found == part_.layers.end() ? nothing : found->second;
            if (layer.kind == tiled::LayerKind::image && found == part_.layers.end())
                continue;
            xml_node node = copier_.withProperties(parent, layer.origin.node);
            node.remove_attribute("x");
            node.remove_attribute("y");
            if (layer.kind == tiled::LayerKind::tiles)
                addTiles(node, content);
            if (layer.kind == tiled::LayerKind::image) {
                copier_.whole(node, layer.origin.node.child("image"));
                setAttribute(node, "offsetx", layer.offset.x - position_.x);
                setAttribute(node, "offsety", layer.offset.y - position_.y);
            }
            addObjects(node, content);
            addLayers(node, layer.layers);
        }
    }

    void addTiles(xml_node node, const Part::Content& content) const {
        setSize(node);
        Raster<std::uint32_t> gids(small_.size, 0);
        for (const auto& [tile, gid] : content.gids)
            gids.at(tile.x - part_.tiles.left, tile.y - part_.tiles.top) = gid;
        std::string text = "\n";
        for (int y = 0; y < gids.size.height; ++y)
            text += fmt::format("{}{}\n", fmt::join(gids.row(y), gids.row(y + 1), ","),
                                y + 1 < gids.size.height ? "," : "");
        const xml_node data = node.append_child("data");
        setAttribute(data, "encoding", "csv");
        data.text() = text.c_str();
    }

    void addObjects(xml_node node, const Part::Content& content) const {
        const Affine toPart = Projection(small_).objectsToScreen().inverse() * Affine::shift(position_ * -1) *
                              Projection(map_).objectsToScreen();
        for (const tiled::Object* object : content.objects) {
            const xml_node copy = copier_.whole(node, object->origin.node);
            setAttribute(copy, "x", fmt::format("{:.12g}", toPart(object->position).x));
            setAttribute(copy, "y", fmt::format("{:.12g}", toPart(object->position).y));
        }
    }

    const tiled::Map& map_;
    const Part& part_;
    const Copier& copier_;
    tiled::Map small_;
    Vec2 position_;
};

} // namespace

std::vector<std::pair<std::string, std::string>> splitIntoTiledMaps(const std::vector<tiled::Map>& maps,
                                                                    const BakeOptions& options,
                                                                    const Path& folder, InputFiles& files,
                                                                    SourceImages& images, Workers& workers) {
    if (maps.size() != 1)
        throw Error("--tmx splits one map; give it each map of the world by itself");
    const tiled::Map& map = maps.front();
    const Copier copier(map, folder);
    std::vector<std::pair<std::string, std::string>> parts;

    // An embedded tileset gets a file, so that all the small maps share it.
    pugi::xml_document tilesets;
    for (const xml_node source : map.origin.node.children("tileset")) {
        if (source.attribute("source")) {
            copier.withoutChildren(tilesets, source);
            continue;
        }
        pugi::xml_document external;
        copier.whole(external, source).remove_attribute("firstgid");
        parts.emplace_back(tiledTilesetName(int(parts.size()) + 1), fileText(external));
        const xml_node reference = tilesets.append_child("tileset");
        setAttribute(reference, "firstgid", source.attribute("firstgid").value());
        setAttribute(reference, "source", parts.back().first);
    }

    std::vector<std::string> entries;
    for (const auto& [cell, part] : assignToParts(maps, options, files, images, workers)) {
        const PartWriter writer(map, part, copier);
        parts.emplace_back(tiledMapName(cell), writer.text(tilesets));
        entries.push_back(writer.worldEntry(parts.back().first));
    }
    parts.emplace_back(tiledWorldName,
                       fmt::format("{{\n    \"maps\": [\n        {}\n    ],\n    \"type\": \"world\"\n}}\n",
                                   joinedWith(entries, ",\n        ")));
    return parts;
}

} // namespace cellbake
