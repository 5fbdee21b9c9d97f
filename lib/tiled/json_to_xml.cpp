#include "tiled/json_to_xml.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "tiled/json_tree.hpp"

#include <fmt/format.h>

namespace cellbake::tiled {
namespace {

using pugi::xml_node;

void set(xml_node node, const char* name, const Json& value) {
    node.remove_attribute(name);
    if (!value.is_null())
        node.append_attribute(name) = scalarText(value).c_str();
}

void rename(xml_node node, const char* from, const char* to) {
    node.attribute(from).set_name(to);
}

class Translator {
public:
    explicit Translator(SourceXml& file) : file_(file) {}

    void root(const Json& json, const std::string& fallback) {
        xml_node document = file_.document();
        if (fallback == "objecttypes") {
            const xml_node types = document.append_child("objecttypes");
            for (const Json& type : json)
                described(types, "objecttype", type);
            return;
        }
        const std::string stated = scalarText(member(json, "type"));
        const std::string kind = isXmlName(stated) ? stated : fallback;
        if (kind == "tileset") {
            tileset(document, json);
            return;
        }
        xml_node node = described(document, kind.c_str(), json);
        set(node, "type", {});
        each(node, json, "tilesets", &Translator::tileset);
        each(node, json, "layers", &Translator::layer);
        each(node, json, "propertyTypes", &Translator::propertyType);
        if (has(json, "tileset"))
            tileset(node, json["tileset"]);
        if (const Json& target = member(member(json, "editorsettings"), "export"); target.is_object())
            element(node.append_child("editorsettings"), "export", target);
        if (has(json, "object"))
            object(node, json["object"]);
        for (const auto& [key, name] : {std::pair{"maps", "map"}, {"patterns", "pattern"}})
            for (const Json& entry : list(node, json, key))
                element(node, name, entry);
        strings(node, json, "folders", "folder");
    }

private:
    const Json& list(xml_node node, const Json& json, const char* key) const {
        const Json& items = member(json, key);
        if (!items.is_null() && !items.is_array())
            failType(node, key, items, "an array");
        return items;
    }

    void each(xml_node node, const Json& json, const char* key,
              void (Translator::*translate)(xml_node, const Json&)) {
        for (const Json& item : list(node, json, key))
            (this->*translate)(node, item);
    }

    void strings(xml_node node, const Json& json, const char* key, const char* name) const {
        for (const Json& item : list(node, json, key))
            set(node.append_child(name), "value", item);
    }

    /// An element with the plain values of `json` as its attributes.
    xml_node element(xml_node parent, const char* name, const Json& json) const {
        if (!json.is_object())
            file_.fail(parent, fmt::format("a {} must be a JSON object", name));
        xml_node node = parent.append_child(name);
        if (const Json& offset = member(json, offsetKey); offset.is_number_unsigned())
            SourceXml::markOrigin(node, offset.get<std::size_t>());
        forEachMember(json, [&](const std::string& key, const Json& value) {
            if (const std::optional<std::string> text = attributeText(node, key, value))
                node.append_attribute(key.c_str()) = text->c_str();
        });
        return node;
    }

    std::optional<std::string> attributeText(xml_node node, const std::string& key, const Json& value) const {
        const ValueKind kind = kindOf(key);
        // Exporters write null for what they lack. But a missing number or visibility would move or hide a
        // thing.
        if (value.is_null() && key != "visible" && (kind != ValueKind::number || key == "id" || key == "gid"))
            return std::nullopt;
        if (kind == ValueKind::number)
            return numberTextOf(value);
        if (kind == ValueKind::flag)
            return isTrue(node, key, value) ? "1" : "0";
        if (kind == ValueKind::text && value.is_structured())
            failType(node, key, value, "a string");
        return value.is_primitive() && key != "data" && isXmlName(key) ? std::optional(scalarText(value))
                                                                       : std::nullopt;
    }

    /// Tiled also takes numbers and these words.
    bool isTrue(xml_node node, const std::string& key, const Json& value) const {
        if (value.is_number())
            return value != 0;
        const std::string word = value.is_primitive() ? folded(scalarText(value)) : "";
        if (word != "0" && word != "1" && word != "false" && word != "true")
            failType(node, key, value, "true or false");
        return word == "1" || word == "true";
    }

    [[noreturn]] void failType(xml_node node, std::string_view key, const Json& value,
                               std::string_view wanted) const {
        file_.fail(node, fmt::format("\"{:.60}\" is {:.60}, but must be {}", key, shownText(value), wanted));
    }

    /// An element that may have properties and an image.
    xml_node described(xml_node parent, const char* name, const Json& json) {
        xml_node node = element(parent, name, json);
        properties(node, member(json, "properties"), member(json, "propertytypes"));
        if (has(json, "image")) {
            const xml_node image = node.append_child("image");
            for (const auto& [key, attribute] : {std::pair{"image", "source"},
                                                 {"transparentcolor", "trans"},
                                                 {"imagewidth", "width"},
                                                 {"imageheight", "height"}}) {
                set(image, attribute, member(json, key));
                node.remove_attribute(key);
            }
        }
        return node;
    }

    void propertyValue(xml_node node, const Json& value) {
        const std::string_view type = node.attribute("type").value();
        if (type == "class" || type == "list"
                ? !value.is_null() && (type == "list" ? !value.is_array() : !value.is_structured())
                : !type.empty() &&
                      (value.is_structured() || (value.is_null() && (type == "int" || type == "float"))))
            failType(node, node.attribute("name").value(), value, fmt::format("of its type, {}", type));
        if (!node.attribute("type") && !value.is_null()) {
            set(node, "type",
                value.is_object()           ? "class"
                : value.is_array()          ? "list"
                : value.is_boolean()        ? "bool"
                : value.is_number_float()   ? "float"
                : value.is_number_integer() ? "int"
                                            : "string");
            set(node, guessedTypeAttribute, true);
        }
        if (value.is_object())
            properties(node, value, {});
        else if (value.is_array())
            for (const Json& item : value)
                property(node, "item", item);
        else
            set(node, "value", value.is_boolean() ? Json(value.dump()) : value);
    }

    void property(xml_node parent, const char* name, const Json& json) {
        const xml_node node = element(parent, name, json);
        rename(node, "propertyType", "propertytype");
        propertyValue(node, member(json, "value"));
    }

    /// A list of properties; or, before Tiled 1.2 and inside classes, names with their values.
    void properties(xml_node parent, const Json& json, const Json& types) {
        if (json.is_null())
            return;
        if (!json.is_structured())
            failType(parent, "properties", json, "an array");
        xml_node node = parent.append_child("properties");
        if (json.is_array())
            for (const Json& entry : json)
                property(node, "property", entry);
        forEachMember(json, [&](const std::string& name, const Json& value) {
            if (value.is_null() && !has(types, name))
                return;
            const xml_node entry = node.append_child("property");
            set(entry, "name", name);
            set(entry, "type", member(types, name));
            propertyValue(entry, value);
        });
    }

    void propertyType(xml_node parent, const Json& json) {
        xml_node node = element(parent, "propertytype", json);
        properties(node, member(json, "members"), {});
        strings(node, json, "useAs", "use");
        // Before Tiled 1.9, a class could only be the type of a property.
        if (!has(json, "useAs"))
            set(node.append_child("use"), "value", "property");
    }

    void object(xml_node parent, const Json& json) {
        xml_node node = described(parent, "object", json);
        if (isSignedGid(member(json, "gid")))
            set(node, "gid", json["gid"].get<std::uint32_t>());
        for (const char* shape : {"ellipse", "capsule", "point"}) {
            if (node.attribute(shape).as_bool())
                node.append_child(shape);
            node.remove_attribute(shape);
        }
        for (const char* shape : {"polygon", "polyline"}) {
            std::string points;
            for (const Json& point : list(node, json, shape))
                points +=
                    fmt::format("{},{} ", numberTextOf(member(point, "x")), numberTextOf(member(point, "y")));
            if (has(json, shape))
                set(node.append_child(shape), "points", trimmed(points));
        }
        if (has(json, "text")) {
            xml_node text = element(node, "text", json["text"]);
            text.remove_attribute("text");
            if (const Json& content = member(json["text"], "text"); content.is_structured())
                failType(text, "text", content, "a string");
            text.text() = scalarText(member(json["text"], "text")).c_str();
        }
    }

    void tileData(xml_node node, const Json& json) const {
        const Json &ends = member(json, dataTextKey), &data = member(json, "data");
        if (ends.size() == 2 && ends.is_array() && ends[0].is_number_unsigned() &&
            ends[1].is_number_unsigned()) {
            const std::size_t first = std::min(ends[0].get<std::size_t>(), file_.source().size());
            const auto text =
                std::string_view(file_.source()).substr(first, ends[1].get<std::size_t>() - first);
            node.remove_attribute(SourceXml::originAttribute);
            SourceXml::markOrigin(node, first);
            node.text().set(text.data(), text.size());
            return;
        }
        if (data.is_string()) {
            node.text() = scalarText(data).c_str();
            return;
        }
        std::string text;
        // Programs that keep gids in signed numbers write a flipped one as negative.
        for (const Json& value : list(node.parent(), json, "data"))
            text.append(text.empty() ? "" : ",") +=
                numberTextOf(isSignedGid(value) ? Json(value.get<std::uint32_t>()) : value);
        node.text() = text.c_str();
    }

    void layer(xml_node parent, const Json& json) {
        const std::string type = scalarText(member(json, "type"));
        xml_node node = described(parent, type == "tilelayer" ? "layer" : type.c_str(), json);
        if (type != "tilelayer" && type != "objectgroup" && type != "imagelayer" && type != "group")
            file_.fail(node, fmt::format("unknown layer type \"{}\"", type));
        for (const char* key : {"type", "encoding", "compression", "startx", "starty"})
            node.remove_attribute(key);
        // Where XML defaults to 1, Tiled's JSON reader takes 0.
        for (const char* key : {"opacity", "visible"}) {
            if (!node.attribute(key)) {
                set(node, key, 0);
                set(node, unstatedAttribute, true);
            }
        }
        if (type == "imagelayer" && !node.attribute("offsetx"))
            set(node, "offsetx", 0);
        each(node, json, "objects", &Translator::object);
        each(node, json, "layers", &Translator::layer);
        if (type != "tilelayer")
            return;
        const xml_node data = node.append_child("data");
        const std::string encoding = scalarText(member(json, "encoding"));
        set(data, "encoding", encoding.empty() ? "csv" : encoding);
        set(data, "compression", member(json, "compression"));
        if (has(json, "data"))
            tileData(data, json);
        for (const Json& chunk : list(node, json, "chunks"))
            tileData(element(data, "chunk", chunk), chunk);
    }

    void tile(xml_node parent, const Json& json) {
        xml_node node = described(parent, "tile", json);
        if (has(json, "objectgroup"))
            each(described(node, "objectgroup", json["objectgroup"]), json["objectgroup"], "objects",
                 &Translator::object);
        if (has(json, "animation")) {
            const xml_node animation = node.append_child("animation");
            for (const Json& frame : list(node, json, "animation"))
                element(animation, "frame", frame);
        }
    }

    /// Before Tiled 1.2, tiles and their properties stood in separate objects, keyed by id.
    void oldTiles(xml_node node, const Json& json) {
        Json tiles = Json::object();
        forEachMember(member(json, "tiles"), [&](const std::string& id, const Json& value) {
            if (value.is_object())
                tiles[id] = value;
        });
        forEachMember(member(json, "tileproperties"), [&](const std::string& id, const Json& value) {
            tiles[id]["properties"] = value;
            tiles[id]["propertytypes"] = member(member(json, "tilepropertytypes"), id);
        });
        for (const auto& [id, value] : tiles.items()) {
            value["id"] = id;
            tile(node, value);
        }
    }

    void tileset(xml_node parent, const Json& json) {
        const xml_node node = described(parent, "tileset", json);
        set(node, "type", {});
        for (const char* part : {"tileoffset", "grid"})
            if (has(json, part))
                element(node, part, json[part]);
        if (member(json, "tiles").is_object() || !has(json, "tiles"))
            oldTiles(node, json);
        else
            each(node, json, "tiles", &Translator::tile);
    }

    SourceXml& file_;
};

} // namespace

std::shared_ptr<SourceXml> translateJson(std::string name, std::string text, const std::string& rootName) {
    auto file = std::make_shared<SourceXml>(SourceXml::Translation{}, std::move(name), std::move(text));
    Translator(*file).root(parseJsonTree(file->source(), file->name()), rootName);
    return file;
}

} // namespace cellbake::tiled
