#include "tiled/library.hpp"

#include "core/text.hpp"
#include "tiled/references.hpp"
#include "tiled/values.hpp"

#include <fmt/format.h>

namespace cellbake::tiled {
namespace {

/// Old maps animate a tile through numbered properties, in units of 10 ms.
std::vector<AnimationFrame> framesFromProperties(const Properties& properties) {
    const auto number = [&](const char* prefix, std::size_t index) -> std::optional<int> {
        const Property* property = findSorted(properties, prefix + std::to_string(index));
        if (!property)
            return std::nullopt;
        return int(
            std::clamp<std::int64_t>(parseInteger(property->value).value_or(0), 0, limits::coordinate / 10));
    };
    for (std::vector<AnimationFrame> frames;;) {
        const auto id = number("animation-frame", frames.size()),
                   delay = number("animation-delay", frames.size());
        if (!id || !delay)
            return frames;
        frames.push_back({*id, *delay * 10});
    }
}

std::optional<Vec2> readAlignment(const Document& document, pugi::xml_node node) {
    const auto choice = int(readChoice(document, node, "objectalignment",
                                       {"unspecified", "topleft", "top", "topright", "left", "center",
                                        "right", "bottomleft", "bottom", "bottomright"}));
    return choice == 0 ? std::nullopt : std::optional(Point{(choice - 1) % 3, (choice - 1) / 3}.vec() * 0.5);
}

} // namespace

void Library::enter(const Path& path, const Origin& reference) {
    if (!beingRead_.insert(path).second)
        reference.fail(fmt::format("{} includes itself; remove this reference", displayName(path)));
    if (beingRead_.size() > limits::nesting)
        reference.fail(
            fmt::format("files include each other deeper than the limit of {} levels", limits::nesting));
}

TilesetTable Library::readTilesets(const Document& document) {
    TilesetTable table;
    for (const pugi::xml_node node : document->root().children("tileset"))
        table[std::uint32_t(document->integer(node, "firstgid", {}, 1))] =
            node.attribute("source") ? openTileset(document, node)
                                     : std::make_shared<Tileset>(readTileset(document, node));
    return table;
}

std::shared_ptr<const Tileset> Library::openTileset(const Document& referrer, pugi::xml_node reference) {
    const std::string source = referrer->text(reference, "source");
    const Path wanted = referredPath(referrer.folder(), source);
    const auto path = files_.find(wanted);
    if (!path) {
        auto tileset = std::make_shared<Tileset>();
        tileset->name = source;
        tileset->isBuiltIn = source.starts_with(":/");
        tileset->missing =
            Error(referrer->name(), referrer->lineOf(reference),
                  fmt::format("the tileset \"{}\" is missing: there is no {}", source, displayName(wanted)));
        return tileset;
    }
    if (const auto known = tilesets_.find(*path); known != tilesets_.end())
        return known->second;
    if (*path == referrer.path)
        referrer->fail(reference, "the file includes itself as a tileset; remove this reference");
    enter(*path, referrer.origin(reference));
    const Document document = openDocument(*path, DocumentKind::tileset, files_.tree());
    if (document->root().attribute("source"))
        document->fail(document->root(),
                       "a tileset file must hold a tileset, but this one includes itself or another");
    auto tileset = std::make_shared<Tileset>(readTileset(document, document->root()));
    beingRead_.erase(*path);
    return tilesets_[*path] = tileset;
}

Tileset Library::readTileset(const Document& document, pugi::xml_node node) {
    Tileset tileset;
    tileset.name = document->text(node, "name");
    tileset.className = document->text(node, "class");
    tileset.properties =
        properties_.withDefaults(tileset.className, "tileset", properties_.read(document, node));
    properties_.count(tileset.properties, document.origin(node));
    tileset.sheet = readImageRef(document, node);
    if (tileset.sheet) {
        tileset.tileSize = {document->integer(node, "tilewidth", {}, 1),
                            document->integer(node, "tileheight", {}, 1)};
        tileset.margin = document->integer(node, "margin", 0, 0);
        tileset.spacing = document->integer(node, "spacing", 0, 0);
    }
    const pugi::xml_node offset = node.child("tileoffset"), grid = node.child("grid");
    tileset.tileOffset = {document->integer(offset, "x", 0), document->integer(offset, "y", 0)};
    tileset.objectAlignment = readAlignment(document, node);
    tileset.rendersAtGridSize = readChoice(document, node, "tilerendersize", {"tile", "grid"}) == 1;
    tileset.preservesAspect = readChoice(document, node, "fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
    if (readChoice(document, grid, "orientation", {"orthogonal", "isometric"}) == 1)
        tileset.isometricGrid =
            Size{document->integer(grid, "width", {}, 1), document->integer(grid, "height", {}, 1)};
    for (const pugi::xml_node tile : node.children("tile"))
        tileset.tiles[document->integer(tile, "id", {}, 0)] = readTile(document, tile);
    return tileset;
}

Tile Library::readTile(const Document& document, pugi::xml_node node) {
    Tile tile;
    tile.origin = document.origin(node);
    tile.className = readClassName(document, node);
    const pugi::xml_node shapes = node.child("objectgroup");
    // Before Tiled 1.1, a tile's shapes had properties of their own as a group.
    tile.ownProperties = merged(properties_.read(document, shapes), properties_.read(document, node));
    tile.properties = properties_.withDefaults(tile.className, "tile", tile.ownProperties);
    properties_.count(tile.properties, tile.origin);
    if ((tile.image = readImageRef(document, node))) {
        tile.image->transparentColour.reset(); // Tiled ignores it here.
        tile.subRectangle =
            Rect::at({document->integer(node, "x", 0, 0), document->integer(node, "y", 0, 0)},
                     {document->integer(node, "width", 0, 0), document->integer(node, "height", 0, 0)});
    }
    for (const pugi::xml_node frame : node.child("animation").children("frame"))
        tile.frames.push_back(
            {document->integer(frame, "tileid", 0), document->integer(frame, "duration", 0)});
    if (tile.frames.empty() && !tile.ownProperties.empty())
        tile.frames = framesFromProperties(tile.ownProperties);
    for (const pugi::xml_node shape : shapes.children("object"))
        tile.colliders.push_back(readObject(document, shape, {}));
    return tile;
}

} // namespace cellbake::tiled
