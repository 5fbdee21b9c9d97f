#include "format/objects.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "format/animation_xml.hpp"

#include <array>

namespace cellbake {
namespace {

/// A property of such a name cannot also be an attribute of an `o`.
constexpr std::array<std::string_view, 16> ownAttributes{"nm", "cl",  "id",  "x",   "y",   "w",  "h",  "dup",
                                                         "p",  "shp", "lyr", "rot", "hid", "lp", "gp", "gn"};

void set(pugi::xml_node node, const char* name, const std::string& value) {
    node.append_attribute(name) = value.c_str();
}

void appendProperties(pugi::xml_node parent, const Properties& properties) {
    for (const Property& property : properties) {
        const pugi::xml_node node = parent.append_child("pr");
        set(node, "n", property.name);
        set(node, "t", property.type);
        if (!property.customType.empty())
            set(node, "pt", property.customType);
        if (property.isScalar())
            set(node, "v", property.value);
        appendProperties(node, property.members);
    }
}

void appendPropertyAttributes(pugi::xml_node node, const Properties& properties) {
    for (const Property& property : properties)
        if (property.isScalar() && isXmlName(property.name) &&
            std::find(ownAttributes.begin(), ownAttributes.end(), property.name) == ownAttributes.end())
            set(node, property.name.c_str(), property.value);
}

void fillPiece(pugi::xml_node node, const Piece& piece) {
    if (!piece.className.empty())
        set(node, "cl", piece.className);
    if (piece.id != 0)
        set(node, "id", numberText(piece.id));
    set(node, "lp", piece.closed ? "1" : "0");
    set(node, "p", pointsText(piece.points));
    if (piece.before)
        set(node, "gp", pointText(*piece.before));
    if (piece.after)
        set(node, "gn", pointText(*piece.after));
    appendProperties(node, piece.properties);
}

void fillEntity(pugi::xml_node node, const Entity& entity) {
    set(node, "nm", entity.name);
    set(node, "cl", entity.className);
    set(node, "id", numberText(entity.id));
    set(node, "x", numberText(entity.box.min.x));
    set(node, "y", numberText(entity.box.min.y));
    set(node, "w", numberText(entity.box.size().x));
    set(node, "h", numberText(entity.box.size().y));
    set(node, "shp", entity.shape);
    set(node, "lyr", entity.layer);
    if (entity.rotation != 0)
        set(node, "rot", numberText(entity.rotation));
    if (!entity.points.empty())
        set(node, "p", pointsText(entity.points));
    if (entity.hidden)
        set(node, "hid", "1");
    if (entity.duplicate)
        set(node, "dup", "1");
    appendPropertyAttributes(node, entity.properties);
    appendProperties(node, entity.properties);
    if (entity.text) {
        const pugi::xml_node text = node.append_child("tx");
        set(text, "v", entity.text->content);
        for (const auto& [name, value] : entity.text->style)
            set(text, name.c_str(), value);
    }
    if (entity.sprite) {
        const pugi::xml_node sprite = node.append_child("sp");
        set(sprite, "y", numberText(entity.sprite->sortY));
        set(sprite, "z", numberText(entity.sprite->order));
        appendAnimations(sprite, entity.sprite->parts);
    }
    for (const Piece& collider : entity.colliders)
        fillPiece(node.append_child("cs"), collider);
}

Properties readProperties(const XmlFile& file, pugi::xml_node parent) {
    Properties properties;
    for (const pugi::xml_node node : parent.children("pr"))
        properties.push_back({file.text(node, "n"), file.text(node, "t"), file.text(node, "pt"),
                              file.text(node, "v"), readProperties(file, node)});
    return properties;
}

std::optional<Vec2> readGhost(const XmlFile& file, pugi::xml_node node, const char* attribute) {
    const std::vector<Vec2> points = file.points(node, attribute);
    if (points.size() > 1)
        file.fail(node, std::string(attribute) + " must be one point");
    return points.empty() ? std::nullopt : std::optional(points.front());
}

Piece readPiece(const XmlFile& file, pugi::xml_node node) {
    Piece piece{.id = file.integer(node, "id", 0, 1),
                .className = file.text(node, "cl"),
                .properties = readProperties(file, node),
                .closed = file.flag(node, "lp"),
                .points = file.points(node, "p"),
                .before = readGhost(file, node, "gp"),
                .after = readGhost(file, node, "gn")};
    if (piece.points.size() < (piece.closed ? 3U : 2U))
        file.fail(node, "a piece of outline has too few points");
    return piece;
}

Entity readEntity(const XmlFile& file, pugi::xml_node node) {
    Entity entity;
    entity.id = file.integer(node, "id", {}, 1);
    entity.name = file.text(node, "nm");
    entity.className = file.text(node, "cl");
    entity.layer = file.text(node, "lyr");
    entity.shape = file.text(node, "shp");
    const Vec2 corner{file.real(node, "x"), file.real(node, "y")},
        size{file.real(node, "w"), file.real(node, "h")};
    if (size.x < 0 || size.y < 0)
        file.fail(node, "an entity has a negative size");
    entity.box = {corner, rounded(corner + size)};
    entity.rotation = file.real(node, "rot", 0);
    entity.points = file.points(node, "p");
    entity.hidden = file.flag(node, "hid");
    entity.duplicate = file.flag(node, "dup");
    entity.properties = readProperties(file, node);
    if (const pugi::xml_node text = node.child("tx")) {
        entity.text = EntityText{file.text(text, "v"), {}};
        for (const pugi::xml_attribute attribute : text.attributes())
            if (std::string_view(attribute.name()) != "v")
                entity.text->style.emplace_back(attribute.name(), attribute.value());
    }
    if (const pugi::xml_node sprite = node.child("sp"))
        entity.sprite =
            EntitySprite{file.real(sprite, "y"), file.integer(sprite, "z"), animationsIn(file, sprite)};
    for (const pugi::xml_node collider : node.children("cs"))
        entity.colliders.push_back(readPiece(file, collider));
    return entity;
}

} // namespace

std::string writeObjects(const CellObjects& objects) {
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("p");
    for (const Entity& entity : objects.entities)
        fillEntity(root.append_child("o"), entity);
    for (const Piece& piece : objects.pieces) {
        const pugi::xml_node node = root.append_child("o");
        set(node, "nm", "");
        fillPiece(node, piece);
        appendPropertyAttributes(node, piece.properties);
    }
    return xmlText(document);
}

CellObjects readObjects(std::string text, const std::string& name) {
    const XmlFile file(name, std::move(text));
    CellObjects objects;
    for (const pugi::xml_node node : cellRoot(file).children("o")) {
        if (*node.attribute("nm").value() == '\0')
            objects.pieces.push_back(readPiece(file, node));
        else
            objects.entities.push_back(readEntity(file, node));
    }
    return objects;
}

} // namespace cellbake
