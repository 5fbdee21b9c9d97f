#include "split/tiled_cells.hpp"

#include "scene/projection.hpp"
#include "split/assignment.hpp"
#include "split/copier.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

namespace cellbake {
namespace {

using pugi::xml_node;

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
                                   fmt::join(entries, ",\n        ")));
    return parts;
}

} // namespace cellbake
