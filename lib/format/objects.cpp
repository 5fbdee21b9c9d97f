#include "format/objects.hpp"

#include "core/text.hpp"
#include "format/animation_xml.hpp"
#include "format/tiles.hpp"

#include <array>

namespace cellbake {
namespace {

std::string textOf(pugi::xml_node node, const char* attribute) {
    return node.attribute(attribute).value();
}

Properties readProperties(pugi::xml_node parent) {
    Properties properties;
    for (const pugi::xml_node node : parent.children("pr"))
        properties.push_back({textOf(node, "n"), textOf(node, "t"), textOf(node, "pt"), textOf(node, "v"),
                              readProperties(node)});
    return properties;
}

std::optional<Vec2> readPoint(const XmlFile& file, pugi::xml_node node, const char* attribute) {
    const std::vector<Vec2> points = file.points(node, attribute);
    if (points.size() > 1)
        file.fail(node, std::string(attribute) + " must be one point");
    return points.empty() ? std::nullopt : std::optional(points.front());
}

int readSwitch(const XmlFile& file, pugi::xml_node owner) {
    const pugi::xml_node node = owner.child("sw");
    return node ? file.integer(node, "l", {}, 0) : noSwitch;
}

TileId readTileId(const XmlFile& file, pugi::xml_node node) {
    return {textOf(node, "s"), file.integer(node, "i", {}, 0), file.integer(node, "f", 0, 0)};
}

std::optional<TileId> tileOf(const XmlFile& file, pugi::xml_node owner) {
    const pugi::xml_node node = owner.child("tl");
    return node ? std::optional(readTileId(file, node)) : std::nullopt;
}

EntitySprite readSprite(const XmlFile& file, pugi::xml_node node) {
    const auto [tier, sortY, order] = drawKeyOf(file, node);
    return {sortY, order, animationsIn(file, node), tier};
}

void addRing(std::vector<Zone>& zones, const XmlFile& file, pugi::xml_node node) {
    ZoneLabel label{
        file.integer(node, "id", 0, 1), textOf(node, "nm"),     textOf(node, "lyr"), textOf(node, "cl"),
        readProperties(node),           readSwitch(file, node), tileOf(file, node)};
    if (zones.empty() || label != zones.back())
        zones.push_back({std::move(label), {}});
    if (zones.back().rings.emplace_back(file.points(node, "p")).size() < 3)
        file.fail(node, "a ring of a zone has too few points");
}

Piece readPiece(const XmlFile& file, pugi::xml_node node) {
    Piece piece{.id = file.integer(node, "id", 0, 1),
                .className = textOf(node, "cl"),
                .properties = readProperties(node),
                .closed = file.flag(node, "lp"),
                .points = file.points(node, "p"),
                .before = readPoint(file, node, "gp"),
                .after = readPoint(file, node, "gn"),
                .layer = textOf(node, "lyr"),
                .switchIndex = readSwitch(file, node)};
    if (piece.points.size() < (piece.closed ? 3U : 2U))
        file.fail(node, "a piece of outline has too few points");
    return piece;
}

Entity readEntity(const XmlFile& file, pugi::xml_node node) {
    Entity entity;
    entity.id = file.integer(node, "id", {}, 1);
    entity.name = textOf(node, "nm");
    entity.className = textOf(node, "cl");
    entity.layer = textOf(node, "lyr");
    entity.shape = textOf(node, "shp");
    const Vec2 corner{file.real(node, "x"), file.real(node, "y")},
        size{file.real(node, "w"), file.real(node, "h")};
    if (size.x < 0 || size.y < 0)
        file.fail(node, "an entity has a negative size");
    entity.box = {corner, rounded(corner + size)};
    entity.rotation = file.real(node, "rot", 0);
    entity.points = file.points(node, "p");
    entity.hidden = file.flag(node, "hid");
    entity.duplicate = file.flag(node, "dup");
    entity.properties = readProperties(node);
    if (const pugi::xml_node label = node.child("tx")) {
        entity.text = EntityText{
            textOf(label, "v"), {}, file.integer(label, "t", noTier, 0), file.real(label, "op", 1)};
        for (const pugi::xml_attribute attribute : label.attributes())
            if (const std::string_view name = attribute.name(); name != "v" && name != "t" && name != "op")
                entity.text->style.emplace_back(attribute.name(), attribute.value());
    }
    if (const pugi::xml_node sprite = node.child("sp"))
        entity.sprite = readSprite(file, sprite);
    for (const pugi::xml_node collider : node.children("cs"))
        entity.colliders.push_back(readPiece(file, collider));
    entity.switchIndex = readSwitch(file, node);
    entity.tile = tileOf(file, node);
    entity.isWallOrZone = std::string_view(node.name()) == "ro";
    return entity;
}

constexpr std::array objectTags{"o", "ro"};

TileShapes readTileShapes(const XmlFile& file, pugi::xml_node parent) {
    TileShapes shapes;
    for (const pugi::xml_node node : parent.children("cs"))
        shapes.colliders.push_back(readPiece(file, node));
    for (const pugi::xml_node node : parent.children("z"))
        addRing(shapes.zones, file, node);
    return shapes;
}

LiveTile readLiveTile(const XmlFile& file, pugi::xml_node node) {
    LiveTile tile{readTileId(file, node),
                  textOf(node, "cl"),
                  readProperties(node),
                  file.flag(node, "hi"),
                  readPoint(file, node, "at").value_or(Vec2()),
                  animationsIn(file, node),
                  readTileShapes(file, node),
                  readTileShapes(file, node.child("gd")),
                  readPoint(file, node, "pv").value_or(Vec2()),
                  file.real(node, "ds", 0)};
    const Box near = Box::of(Rect().grown(limits::liveTileReach));
    if (std::ranges::any_of(tile.parts, [](const Animation& part) { return part.places.size() != 1; }) ||
        !near.contains(tile.pivot) || !near.contains({tile.diagonalShift, 0}))
        file.fail(node, "a part of a tile must have one place, and its pivot must be near");
    for (const Box& box : {tile.spriteBounds(), tile.shapeBounds()})
        if (!box.empty() && !(near.contains(box.min) && near.contains(box.max)))
            file.fail(node, "a tile reaches too far from its place");
    return tile;
}

} // namespace

TileStock readStock(std::string text, const std::string& name) {
    const XmlFile file(name, std::move(text));
    TileStock stock{file.real(cellRoot(file), "me"), {}};
    for (const pugi::xml_node node : file.root().children("t"))
        stock.tiles.push_back(readLiveTile(file, node));
    if (std::ssize(stock.tiles) > limits::liveTiles)
        file.fail(file.root(), "it has more tiles than a live layer can");
    return stock;
}

std::vector<Entity> readHomeEntities(std::string text, const std::string& name) {
    const XmlFile file(name, std::move(text));
    std::vector<Entity> entities;
    for (const char* tag : objectTags)
        for (const pugi::xml_node node : cellRoot(file).children(tag))
            if (*node.attribute("nm").value() != '\0' && !file.flag(node, "dup"))
                entities.push_back(readEntity(file, node));
    return entities;
}

CellObjects readObjects(std::string text, const std::string& name) {
    const XmlFile file(name, std::move(text));
    CellObjects objects;
    for (const char* tag : objectTags)
        for (const pugi::xml_node node : cellRoot(file).children(tag)) {
            if (*node.attribute("nm").value() == '\0')
                objects.pieces.push_back(readPiece(file, node));
            else
                objects.entities.push_back(readEntity(file, node));
        }
    for (const pugi::xml_node node : file.root().children("z"))
        addRing(objects.zones, file, node);
    for (const pugi::xml_node node : file.root().children("sp"))
        objects.tiles.push_back(
            {readSprite(file, node), textOf(node, "lyr"), readSwitch(file, node), tileOf(file, node)});
    return objects;
}

} // namespace cellbake
