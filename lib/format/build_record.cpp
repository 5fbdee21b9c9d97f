#include "format/build_record.hpp"

#include "format/manifest_json.hpp"

namespace cellbake {
namespace {

using namespace manifest_json;

BakeOptions readOptions(const Json& root, const Layout& layout) {
    const Json& more = root.at("options");
    BakeOptions options{.cell = layout.cell,
                        .objectCell = layout.objectCell,
                        .highClasses = more.at("highClass"),
                        .highLayers = more.at("highLayer"),
                        .highProperties = more.at("highProperty"),
                        .skipLayers = more.at("skipLayer"),
                        .bakeObjects = more.at("bakeObjects"),
                        .collisionLayers = more.at("collisionLayer"),
                        .collisionProperties = more.at("collisionProperty"),
                        .minEdge = real(more.at("minEdge")),
                        .bleed = layout.bleed,
                        .srcPrefix = layout.srcPrefix,
                        .imageRoots = more.at("imageRoot"),
                        .compression = readName<Compression>(more.at("compression"), compressionNames)};
    if (more.contains("collisionClass"))
        options.collisionClasses = more["collisionClass"].get<BakeOptions::Names>();
    options.zoneLayers = more.value("zoneLayer", BakeOptions::Names());
    options.separateLayers = more.value("separateLayer", BakeOptions::Names());
    options.sortLayers = more.value("sortLayer", BakeOptions::Names());
    options.check();
    return options;
}

BuildRecord readRecord(const Json& root, const Layout& layout) {
    BuildRecord record{readOptions(root, layout)};
    record.hasLayers = root.contains("layers");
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
