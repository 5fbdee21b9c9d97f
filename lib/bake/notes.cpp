#include "bake/notes.hpp"

#include "core/text.hpp"
#include "guess/suggestions.hpp"
#include "scene/layer_state.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake {

void noteUnusedHighRules(const std::vector<tiled::Map>& maps, const Scene& scene, Notes& notes) {
    for (std::size_t i = 0; i < scene.planes.size(); ++i)
        if (const Plane& plane = scene.layout.planes[i];
            plane.high && (plane.isLive || !scene.planes[i].empty()))
            return;
    if (std::ranges::count(scene.layout.tiers, TierSide::high, &Tier::side) > 0)
        return;
    const std::map<std::string_view, const BakeOptions::Names&> inForce{
        {"high-layer", scene.options.highLayers},
        {"high-class", scene.options.highClasses},
        {"high-property", scene.options.highProperties}};
    std::set<std::string> options;
    for (const Suggestion& guess : suggestHighRules(NameCensus(maps)))
        if (!isNamed(inForce.at(guess.option), guess.value))
            options.insert(fmt::format("--{} \"{}\"", guess.option, guess.value));
    if (!options.empty())
        notes.add(
            fmt::format("nothing is drawn over the player; {} would do it", joinedWith(options, " or ")));
}

void noteWalls(const Scene& scene, Notes& notes) {
    if (scene.objectOutlines.empty() && scene.tileColliders.empty() &&
        std::all_of(scene.entities.begin(), scene.entities.end(),
                    [](const SceneEntity& one) { return one.entity.colliders.empty(); }))
        notes.add("the map has no walls; if something should block, name it with --collision-layer or "
                  "--collision-property");

    if (scene.options.collisionClasses || scene.wallsByClass.empty())
        return;
    std::vector<std::pair<std::string, int>> classes(scene.wallsByClass.begin(), scene.wallsByClass.end());
    std::stable_sort(classes.begin(), classes.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    std::vector<std::string> counts;
    counts.reserve(classes.size());
    for (const auto& [name, count] : classes)
        counts.push_back(fmt::format("{} \"{}\"", count, name));
    notes.add(fmt::format(
        "shapes without a name became walls: {}; name the classes that block with --collision-class, "
        "and the others become entities",
        joinedWith(counts, ", ")));
}

void noteDroppedStages(const std::optional<FullManifest>& last, const FullManifest& manifest, Notes& notes) {
    for (const Stage stage : {Stage::compose, Stage::anim, Stage::objxml})
        if (last && last->record.stages.contains(stage) && !manifest.record.stages.contains(stage))
            notes.add(fmt::format(
                "the files of the {0} stage are removed, since they are damaged or were made with other "
                "options or planes; run `cellbake {0}` again",
                stageNames.at(std::size_t(stage))));
}

void noteWhatFlameIgnores(const Scene& scene, const Manifest& manifest, Notes& notes) {
    std::vector<std::string_view> features;
    if (std::any_of(manifest.files.begin(), manifest.files.end(), [](const auto& file) {
            return file.first.starts_with('-') || file.first.find("--") != std::string::npos;
        }))
        features.emplace_back("negative cells");
    if (!scene.layout.liveLayers.empty())
        features.emplace_back("live layers");
    if (scene.layout.planes.size() > 2)
        features.emplace_back("planes besides down and high");
    if (std::any_of(scene.art.looks.begin(), scene.art.looks.end(),
                    [](const Look& look) { return !look.loops; }))
        features.emplace_back("animations that do not loop");
    if (scene.options.bleed > 0)
        features.emplace_back("bleed");
    if (!features.empty())
        notes.add(fmt::format("the output has {}, which the old Flame loader does not know",
                              joinedWith(features, ", ")));
}

} // namespace cellbake
