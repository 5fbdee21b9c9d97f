#include "project/config_file.hpp"

#include "core/text.hpp"
#include "format/json_number.hpp"
#include "project/settings.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace cellbake {
namespace {

using Schema = nlohmann::ordered_json;

Schema schemaOfOneValue(const Field& field) {
    if (!field.choices.empty()) {
        Texts choices(field.choices.begin(), field.choices.end());
        if (field.isList)
            choices.emplace_back();
        return {{"enum", choices}};
    }
    if (field.type == Field::Type::flag)
        return {{"type", "boolean"}};
    if (field.type == Field::Type::size)
        return {{"type", "string"}, {"pattern", "^ *[0-9]+ *[xX] *[0-9]+ *$"}};
    if (field.type == Field::Type::integer || field.type == Field::Type::real)
        return {{"type", field.type == Field::Type::integer ? "integer" : "number"},
                {"minimum", jsonNumber(field.least)},
                {"maximum", jsonNumber(field.most)}};
    return {{"type", "string"}};
}

Schema schemaOf(const Option& option) {
    const Field& field = option.field;
    Schema schema{
        {"description",
         fmt::format("{}{}{}{}.", option.obeyedBy == commands::lint ? "For lint. " : "", option.help,
                     option.defaultText.empty() ? "" : ". Default: ", option.defaultText)}};
    const Schema one = schemaOfOneValue(field);
    if (!field.isList)
        schema.update(one);
    else if (field.choices.empty())
        schema["$ref"] = "#/$defs/texts";
    else
        schema["anyOf"] = Schema::array({one, {{"type", "array"}, {"items", one}}});
    if (const Texts values = option.plainDefault(); !values.empty())
        schema["default"] = field.isList              ? Schema(values)
                            : one.contains("minimum") ? jsonNumber(parseReal(values.front()).value_or(0))
                                                      : Schema(values.front());
    return schema;
}

} // namespace

std::string configSchema() {
    std::string ofProject, ofMap;
    Settings defaults;
    for (const Option& option : optionsOf(defaults)) {
        std::string& list = option.isForWholeProject ? ofProject : ofMap;
        list +=
            fmt::format("{}\n{}\"{}\": {}", list.empty() ? "" : ",",
                        option.isForWholeProject ? "    " : "        ", option.name, schemaOf(option).dump());
    }
    return R"json({
  "$schema": "https://json-schema.org/draft/2020-12/schema",
  "$comment": "Printed by `cellbake --schema`.",
  "title": "cellbake.toml",
  "description": "Paths are relative to the file.",
  "type": "object",
  "$ref": "#/$defs/mapOptions",
  "unevaluatedProperties": false,
  "properties": {
    "input": {"description": "Maps, worlds, folders, Tiled projects and globs. By default the .tiled-project beside this file, else this folder.", "$ref": "#/$defs/texts"},
    "exclude": {"description": "Paths and globs to leave out.", "$ref": "#/$defs/texts"},
    "map": {"description": "Options for some of the maps.", "type": "array", "items": {"$ref": "#/$defs/table"}},)json" +
           ofProject + R"json(
  },
  "$defs": {
    "texts": {"type": ["string", "array"], "items": {"type": "string"}},
    "table": {
      "type": "object",
      "$ref": "#/$defs/mapOptions",
      "unevaluatedProperties": false,
      "required": ["input"],
      "properties": {
        "input": {"description": "The maps that this table is for. They join the project.", "$ref": "#/$defs/texts"},
        "name": {"description": "The subfolder or pack of this one map, or . for the output itself.", "type": "string", "pattern": "^(\\.|[^/\\\\:*?\"<>|]*[^/\\\\:*?\"<>|. ])$"}
      }
    },
    "mapOptions": {
      "properties": {)json" +
           ofMap + "\n      }\n    }\n  }\n}\n";
}

} // namespace cellbake
