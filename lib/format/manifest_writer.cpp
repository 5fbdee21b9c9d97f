#include "format/build_record.hpp"

#include "core/option.hpp"
#include "core/text.hpp"
#include "format/json_number.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace cellbake {
namespace {

using OrderedJson = nlohmann::ordered_json;

OrderedJson pair(Vec2 value) {
    return OrderedJson::array({jsonNumber(value.x), jsonNumber(value.y)});
}

OrderedJson rectangle(const Rect& rect) {
    return OrderedJson::array({rect.left, rect.top, rect.width(), rect.height()});
}

OrderedJson toJson(const Properties& properties) {
    OrderedJson list = OrderedJson::array();
    for (const Property& property : properties) {
        OrderedJson entry{{"name", property.name}, {"type", property.type}};
        if (!property.customType.empty())
            entry["customType"] = property.customType;
        if (property.isScalar())
            entry["value"] = property.value;
        else
            entry["members"] = toJson(property.members);
        list.push_back(std::move(entry));
    }
    return list;
}

OrderedJson toJson(const Field& field, const Texts& values) {
    if (field.isList)
        return values;
    if (field.type == Field::Type::integer || field.type == Field::Type::real)
        return jsonNumber(parseReal(values.front()).value_or(0));
    return field.type == Field::Type::flag ? OrderedJson(values.front() == "true")
                                           : OrderedJson(values.front());
}

OrderedJson toJson(BakeOptions options) {
    OrderedJson entry = OrderedJson::object();
    for (const Option& option : optionsOf(options))
        if (const auto values = option.field.get(); values && option.record == Option::Record::amongOptions)
            entry[manifestKeyOf(option)] = toJson(option.field, *values);
    return entry;
}

std::string gridLine(const TileGrid& grid) {
    OrderedJson entry{{"orientation", gridShapeNames.at(std::size_t(grid.orientation))},
                      {"tile", pair(grid.tile.vec())},
                      {"origin", pair(grid.origin)},
                      {"places", rectangle(grid.places)}};
    for (const Rect& part : grid.ground)
        entry["ground"].push_back(rectangle(part));
    if (grid.isStaggered()) {
        entry["staggerAxis"] = grid.staggersX ? "x" : "y";
        entry["staggerIndex"] = grid.staggersEven ? "even" : "odd";
    }
    if (grid.orientation == GridShape::hexagonal)
        entry["hexSide"] = grid.hexSide;
    if (grid.orientation == GridShape::oblique)
        entry["skew"] = pair(grid.skew.vec());
    return entry.dump();
}

/// Of a plane or a tier.
template <class Drawn>
OrderedJson withStyle(OrderedJson entry, const Drawn& drawn) {
    entry["parallax"] = pair(drawn.parallax);
    entry["blend"] = nameOf(drawn.blend);
    if (drawn.parallaxOrigin != Vec2{})
        entry["parallaxOrigin"] = pair(drawn.parallaxOrigin);
    if (!drawn.layer.empty())
        entry["layer"] = drawn.layer;
    if (drawn.fade < 1)
        entry["fade"] = drawn.fade;
    return entry;
}

std::string tierLine(const Tier& tier) {
    return withStyle({{"side", tierSideNames.at(std::size_t(tier.side))}, {"planesUnder", tier.planesUnder}},
                     tier)
        .dump();
}

std::string planeLine(const Plane& plane) {
    OrderedJson entry = withStyle({{"name", plane.name}, {"side", plane.high ? "high" : "down"}}, plane);
    if (plane.switchIndex != noSwitch)
        entry["switch"] = plane.switchIndex;
    if (plane.isLive)
        entry["live"] = true;
    if (const auto& image = plane.repeating) {
        entry["image"] = image->file;
        entry["offset"] = pair(image->offset.vec());
        entry["size"] = pair(image->size.vec());
        entry["repeat"] = OrderedJson::array({image->alongX, image->alongY});
    }
    return entry.dump();
}

std::string layerLine(const LayerEntry& layer) {
    OrderedJson entry{{"name", layer.name},
                      {"kind", layer.kind},
                      {"class", layer.className},
                      {"visible", layer.visible},
                      {"properties", toJson(layer.properties)}};
    if (layer.parent >= 0)
        entry["parent"] = layer.parent;
    if (layer.startsOn)
        entry["on"] = *layer.startsOn;
    return entry.dump();
}

OrderedJson toJson(const TileFrame& frame) {
    OrderedJson colliders = OrderedJson::array();
    for (const Piece& piece : frame.colliders) {
        colliders.push_back(
            {{"class", piece.className}, {"properties", toJson(piece.properties)}, {"closed", piece.closed}});
        for (const Vec2 point : piece.points)
            colliders.back()["points"].push_back(pair(point));
    }
    return {{"id", frame.id},
            {"milliseconds", frame.milliseconds},
            {"class", frame.className},
            {"properties", toJson(frame.properties)},
            {"colliders", colliders}};
}

std::string tilesetLine(const TilesetEntry& tileset) {
    OrderedJson entry{
        {"name", tileset.name}, {"class", tileset.className}, {"properties", toJson(tileset.properties)}};
    for (const auto& [id, frames] : tileset.animations) {
        entry["animations"].push_back({{"id", id}});
        for (const TileFrame& frame : frames)
            entry["animations"].back()["frames"].push_back(toJson(frame));
    }
    return entry.dump();
}

std::string mapLine(const MapEntry& map) {
    return OrderedJson{{"name", map.name},
                       {"bounds", rectangle(map.bounds)},
                       {"background", map.background},
                       {"class", map.className},
                       {"properties", toJson(map.properties)}}
        .dump();
}

std::string liveLayerLine(const LiveLayerEntry& live) {
    OrderedJson entry{{"layer", live.layer}, {"stock", live.stock}};
    if (live.places)
        entry["places"] = rectangle(*live.places);
    for (const bool high : {false, true})
        if (live.planes.at(high) >= 0)
            entry[high ? "high" : "down"] = live.planes.at(high);
    if (live.drawsLeftward)
        entry["leftward"] = true;
    if (live.drawsUpward)
        entry["upward"] = true;
    if (live.foot)
        entry["foot"] = jsonNumber(*live.foot);
    if (live.switchIndex != noSwitch)
        entry["switch"] = live.switchIndex;
    return entry.dump();
}

std::string entityLine(const EntityEntry& entity) {
    return fmt::format(R"({{"id":{},"name":{},"class":{},"box":[{},{}],"cell":[{},{}]{}}})", entity.id,
                       OrderedJson(entity.name).dump(), OrderedJson(entity.className).dump(),
                       pointText(entity.box.min), pointText(entity.box.size()), entity.cell.column,
                       entity.cell.row, entity.hasParallax ? R"(,"parallax":true)" : "");
}

std::string hashLine(Hash hash) {
    return '"' + hashText(hash) + '"';
}

/// File names are plain ASCII, and need no escaping.
std::string fileLine(const std::string& name, const FileRecord& record, const BuildRecord& build) {
    const auto from = build.madeFrom.find(name);
    if (from == build.madeFrom.end())
        return fmt::format(R"("{}":{{"bytes":{},"hash":"{:016x}"}})", name, record.bytes, record.hash);
    return fmt::format(R"("{}":{{"bytes":{},"hash":"{:016x}","from":"{:016x}"}})", name, record.bytes,
                       record.hash, from->second);
}

std::string packedFileLine(const std::string& name, const FileRecord& record) {
    return fmt::format(R"("{}":[{},{},{}])", name, record.bundle, record.offset, record.bytes);
}

/// One item on each line, so that a committed manifest gives small diffs.
template <class Items, class Line>
void appendList(std::string& text, std::string_view key, std::string_view brackets, const Items& items,
                Line line) {
    text += fmt::format(",\n\"{}\":{}", key, brackets[0]);
    const char* separator = "\n ";
    for (const auto& item : items) {
        text.append(separator).append(line(item));
        separator = ",\n ";
    }
    text += brackets[1];
}

} // namespace

std::string manifestOpening(bool isFinished, bool isPack) {
    return fmt::format(R"({{"generator":"cellbake","format":{},"finished":{}{})", formatVersion, isFinished,
                       isPack ? fmt::format(R"(,"pack":{})", packVersion) : "");
}

std::string writeManifest(const Manifest& manifest, const BuildRecord& record) {
    const auto recordOf = [&](Stage stage) {
        return record.stages.contains(stage) ? record.stages.at(stage) : StageRecord();
    };
    const Layout& layout = manifest.layout;
    const auto& [first, last] = layout.objectGrid;
    OrderedJson stages = OrderedJson::array();
    for (const auto& [stage, entry] : record.stages)
        stages.push_back(stageNames.at(std::size_t(stage)));
    const OrderedJson header{
        {"cell", pair(layout.cell.vec())},
        {"objectCell", pair(layout.objectCell.vec())},
        {"objectGrid", {{"columns", {first.column, last.column}}, {"rows", {first.row, last.row}}}},
        {"srcPrefix", layout.srcPrefix},
        {"bleed", layout.bleed},
        {"options", toJson(record.options)},
        {"bounds", rectangle(layout.bounds)},
        {"mapBounds", rectangle(layout.mapBounds)},
        {"background", layout.background},
        {"class", layout.className},
        {"properties", toJson(layout.properties)},
        {"stages", stages},
        {"animationsFrom", hashText(recordOf(Stage::anim).madeFrom)},
        {"objectsFrom", hashText(recordOf(Stage::objxml).madeFrom)}};
    std::string text = manifestOpening(true, manifest.isPack);
    if (const auto& pages = manifest.blocks)
        text += ",\n\"blocks\":" + OrderedJson{{"size", pair(pages->grid.size.vec())},
                                               {"origin", pair(pages->grid.origin.vec())},
                                               {"pages", pages->counts}}
                                       .dump();
    for (const auto& [key, value] : header.items())
        text += fmt::format(",\n\"{}\":{}", key, value.dump());
    if (layout.grid)
        text += ",\n\"grid\":" + gridLine(*layout.grid);
    appendList(text, "layers", "[]", layout.layers, layerLine);
    appendList(text, "planes", "[]", layout.planes, planeLine);
    appendList(text, "tiers", "[]", layout.tiers, tierLine);
    appendList(text, "tilesets", "[]", layout.tilesets, tilesetLine);
    appendList(text, "maps", "[]", layout.maps, mapLine);
    appendList(text, "live", "[]", layout.liveLayers, liveLayerLine);
    appendList(text, "entities", "[]", layout.entities, entityLine);
    appendList(text, "blank", "[]", recordOf(Stage::compose).blank, hashLine);
    appendList(text, "files", "{}", manifest.files, [&](const auto& file) {
        return manifest.isPack ? packedFileLine(file.first, file.second)
                               : fileLine(file.first, file.second, record);
    });
    text += "}\n";
    return text;
}

std::string unfinishedManifest(const std::set<Hash>& tiledFiles) {
    std::string text = manifestOpening(false, false);
    appendList(text, "tiledFiles", "[]", tiledFiles, hashLine);
    return text + "}\n";
}

} // namespace cellbake
