#include "format/build_record.hpp"

#include "core/option.hpp"
#include "format/manifest_json.hpp"

namespace cellbake {
namespace {

using namespace manifest_json;

std::string recordedText(const Json& value) {
    require(value.is_primitive(), "an option");
    return value.is_string() ? value.get<std::string>() : value.dump();
}

/// An option that the manifest lacks came with a later release, and keeps its default.
BakeOptions readOptions(const Json& root, const Layout& layout) {
    const Json::object_t& recorded = root.at("options").get_ref<const Json::object_t&>();
    BakeOptions options;
    options.cell = layout.cell;
    options.objectCell = layout.objectCell;
    options.bleed = layout.bleed;
    options.srcPrefix = layout.srcPrefix;
    for (const Option& option : optionsOf(options))
        if (const auto found = recorded.find(manifestKeyOf(option));
            found != recorded.end() && option.record == Option::Record::amongOptions)
            option.set(option.field.isList ? found->second.get<Texts>() : Texts{recordedText(found->second)});
    options.check();
    return options;
}

BuildRecord readRecord(const Json& root, const Layout& layout) {
    BuildRecord record{readOptions(root, layout)};
    for (const Json& name : root.at("stages")) {
        const auto stage = readName<Stage>(name, stageNames);
        StageRecord& entry = record.stages[stage];
        if (stage == Stage::anim || stage == Stage::objxml)
            entry.madeFrom = readHash(root.at(stage == Stage::anim ? "animationsFrom" : "objectsFrom"));
        if (stage == Stage::compose)
            for (const Json& hash : root.at("blank"))
                entry.blank.insert(readHash(hash));
    }
    for (const auto& [name, entry] : root.at("files").get_ref<const Json::object_t&>())
        if (entry.is_object() && entry.contains("from"))
            record.madeFrom.emplace_hint(record.madeFrom.end(), name, readHash(entry["from"]));
    return record;
}

} // namespace

FullManifest readFullManifest(std::string_view text, const std::string& name) {
    FullManifest manifest;
    parse(text, name, [&](const Json& root) {
        manifest = {readGamePart(root), {}};
        manifest.record = readRecord(root, manifest.layout);
    });
    return manifest;
}

} // namespace cellbake
