#include "format/cell_writer.hpp"

#include "core/leb128.hpp"
#include "core/unicode.hpp"
#include "format/xml_writer.hpp"

#include <array>
#include <utility>

namespace cellbake {
namespace {

/// A property of such a name cannot also be an attribute of an `o`.
constexpr std::array<std::string_view, 16> ownAttributes{"nm", "cl",  "id",  "x",   "y",   "w",  "h",  "dup",
                                                         "p",  "shp", "lyr", "rot", "hid", "lp", "gp", "gn"};

XmlWriter& setDrawKey(XmlWriter& xml, const DrawKey& key) {
    xml.set("y", key.sortY).set("z", key.order);
    return key.tier == noTier ? xml : xml.set("t", key.tier);
}

void addAnimations(XmlWriter& xml, const std::vector<Animation>& animations) {
    for (const Animation& animation : animations) {
        xml.open("an")
            .set("src", animation.source)
            .set("w", animation.size.width)
            .set("h", animation.size.height);
        if (!animation.loops)
            xml.set("loop", 0);
        if (animation.cover)
            setDrawKey(xml, *animation.cover);
        for (const Frame& frame : animation.frames)
            xml.open("fr")
                .set("dr", frame.milliseconds / 1000.0)
                .set("cl", frame.column)
                .set("rw", frame.row)
                .close();
        for (const Point place : animation.places)
            xml.open("ps").set("x", place.x).set("y", place.y).close();
        xml.close();
    }
}

void addProperties(XmlWriter& xml, const Properties& properties) {
    for (const Property& property : properties) {
        xml.open("pr")
            .set("n", property.name)
            .set("t", property.type)
            .setUnlessEmpty("pt", property.customType);
        if (property.isScalar())
            xml.set("v", property.value);
        addProperties(xml, property.members);
        xml.close();
    }
}

void setPropertyAttributes(XmlWriter& xml, const Properties& properties) {
    for (const Property& property : properties)
        if (property.isScalar() && isXmlName(property.name) &&
            std::find(ownAttributes.begin(), ownAttributes.end(), property.name) == ownAttributes.end())
            xml.set(property.name, property.value);
}

void setPieceAttributes(XmlWriter& xml, const Piece& piece) {
    xml.setUnlessEmpty("cl", piece.className);
    if (piece.id != 0)
        xml.set("id", piece.id);
    xml.set("lp", piece.closed ? 1 : 0).setPoints("p", piece.points);
    if (piece.before)
        xml.setPoints("gp", {&*piece.before, 1});
    if (piece.after)
        xml.setPoints("gn", {&*piece.after, 1});
    xml.setUnlessEmpty("lyr", piece.layer);
}

void closeWithSwitch(XmlWriter& xml, int switchIndex) {
    if (switchIndex != noSwitch)
        xml.open("sw").set("l", switchIndex).close();
    xml.close();
}

XmlWriter& setTileId(XmlWriter& xml, const TileId& tile) {
    xml.set("s", tile.tileset).set("i", tile.id);
    return tile.flips == 0 ? xml : xml.set("f", tile.flips);
}

void addTileId(XmlWriter& xml, const std::optional<TileId>& tile) {
    if (tile)
        setTileId(xml.open("tl"), *tile).close();
}

void addColliders(XmlWriter& xml, const std::vector<Piece>& colliders) {
    for (const Piece& collider : colliders) {
        setPieceAttributes(xml.open("cs"), collider);
        addProperties(xml, collider.properties);
        xml.close();
    }
}

void addZone(XmlWriter& xml, const Zone& zone) {
    for (const std::vector<Vec2>& ring : zone.rings) {
        xml.open("z").set("lyr", zone.layer).set("cl", zone.className).setUnlessEmpty("nm", zone.name);
        if (zone.id != 0)
            xml.set("id", zone.id);
        addProperties(xml.setPoints("p", ring), zone.properties);
        addTileId(xml, zone.tile);
        closeWithSwitch(xml, zone.switchIndex);
    }
}

XmlWriter& openSprite(XmlWriter& xml, const EntitySprite& sprite) {
    return setDrawKey(xml.open("sp"), sprite.key());
}

void addPiece(XmlWriter& xml, const Piece& piece) {
    setPieceAttributes(xml.open("o").set("nm", ""), piece);
    setPropertyAttributes(xml, piece.properties);
    addProperties(xml, piece.properties);
    closeWithSwitch(xml, piece.switchIndex);
}

void addEntity(XmlWriter& xml, const Entity& entity) {
    const Box& box = entity.box;
    xml.open(entity.isWallOrZone ? "ro" : "o");
    xml.set("nm", entity.name).set("cl", entity.className).set("id", entity.id);
    xml.set("x", box.min.x).set("y", box.min.y).set("w", box.size().x).set("h", box.size().y);
    xml.set("shp", entity.shape).set("lyr", entity.layer);
    if (entity.rotation != 0)
        xml.set("rot", entity.rotation);
    if (!entity.points.empty())
        xml.setPoints("p", entity.points);
    if (entity.hidden)
        xml.set("hid", 1);
    if (entity.duplicate)
        xml.set("dup", 1);
    setPropertyAttributes(xml, entity.properties);
    addProperties(xml, entity.properties);
    if (entity.text) {
        xml.open("tx").set("v", entity.text->content);
        if (entity.text->tier != noTier)
            xml.set("t", entity.text->tier);
        if (entity.text->opacity != 1)
            xml.set("op", entity.text->opacity);
        for (const auto& [name, value] : entity.text->style)
            xml.set(name, value);
        xml.close();
    }
    if (entity.sprite) {
        addAnimations(openSprite(xml, *entity.sprite), entity.sprite->parts);
        xml.close();
    }
    addColliders(xml, entity.colliders);
    addTileId(xml, entity.tile);
    closeWithSwitch(xml, entity.switchIndex);
}

void addTileShapes(XmlWriter& xml, const TileShapes& shapes) {
    addColliders(xml, shapes.colliders);
    for (const Zone& zone : shapes.zones)
        addZone(xml, zone);
}

} // namespace

std::string writeStock(const TileStock& stock) {
    XmlWriter xml;
    xml.open("p").set("me", stock.minEdge);
    for (const LiveTile& tile : stock.tiles) {
        setTileId(xml.open("t"), tile).setUnlessEmpty("cl", tile.className);
        if (tile.high)
            xml.set("hi", 1);
        xml.setPoints("at", {&tile.corner, 1}).setPoints("pv", {&tile.pivot, 1});
        if (tile.diagonalShift != 0)
            xml.set("ds", tile.diagonalShift);
        addProperties(xml, tile.properties);
        addAnimations(xml, tile.parts);
        addTileShapes(xml, tile.ofImage);
        if (tile.ofGround != TileShapes()) {
            addTileShapes(xml.open("gd"), tile.ofGround);
            xml.close();
        }
        xml.close();
    }
    return xml.finish();
}

std::string writeLiveChunk(const LiveChunk& chunk) {
    std::string bytes;
    for (auto run = chunk.numbers.begin(); run != chunk.numbers.end();) {
        const auto end =
            std::find_if(run, chunk.numbers.end(), [&](TileNumber number) { return number != *run; });
        appendLeb128(bytes, std::uint64_t(end - run));
        appendLeb128(bytes, *std::exchange(run, end));
    }
    for (const auto& [index, key] : chunk.keys) {
        appendLeb128(bytes, index);
        appendLeb128(bytes, key.tier + 1);
        appendLeb128(bytes, toZigzag(nearestInteger(key.sortY * 1000)));
        appendLeb128(bytes, key.order);
    }
    return bytes;
}

std::string writeAnimations(const std::vector<Animation>& animations) {
    XmlWriter xml;
    addAnimations(xml.open("p"), animations);
    return xml.finish();
}

std::string writeObjects(const CellObjects& objects) {
    XmlWriter xml;
    xml.open("p");
    for (const Entity& entity : objects.entities)
        addEntity(xml, entity);
    for (const Piece& piece : objects.pieces)
        addPiece(xml, piece);
    for (const Zone& zone : objects.zones)
        addZone(xml, zone);
    for (const SortedTile& tile : objects.tiles) {
        addAnimations(openSprite(xml, tile.sprite).set("lyr", tile.layer), tile.sprite.parts);
        addTileId(xml, tile.tile);
        closeWithSwitch(xml, tile.switchIndex);
    }
    return xml.finish();
}

} // namespace cellbake
