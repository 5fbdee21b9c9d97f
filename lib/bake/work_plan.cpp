#include "bake/work_plan.hpp"

#include "bake/object_cells.hpp"

#include <unordered_map>

namespace cellbake {
namespace {

const StageRecord* lastRecordOf(const Survey& survey, Stage stage) {
    return survey.last && survey.last->record.stages.contains(stage) ? &survey.last->record.stages.at(stage)
                                                                     : nullptr;
}

void keepFile(FullManifest& manifest, const FullManifest& last, const std::string& name) {
    manifest.files.emplace(name, last.files.at(name));
    if (const auto from = last.record.madeFrom.find(name); from != last.record.madeFrom.end())
        manifest.record.madeFrom.insert(*from);
}

/// Keeps all the files that a stage of the last run made, if all are whole.
bool keepStage(FullManifest& manifest, const Survey& survey, Stage stage) {
    std::vector<const std::string*> names;
    for (const auto& [name, file] : survey.last->files)
        if (const auto parsed = parseFileName(name); parsed && stageOf(parsed->kind) == stage)
            names.push_back(&name);
    if (!std::all_of(names.begin(), names.end(),
                     [&](const std::string* name) { return survey.isIntact(*name); }))
        return false;
    for (const std::string* name : names)
        keepFile(manifest, *survey.last, *name);
    manifest.record.stages[stage] = survey.last->record.stages.at(stage);
    return true;
}

bool keepStageIfUnchanged(FullManifest& manifest, const Survey& survey, Stage stage, Hash fingerprint) {
    manifest.record.stages[stage].madeFrom = fingerprint;
    const StageRecord* last = lastRecordOf(survey, stage);
    return last && last->madeFrom == fingerprint && keepStage(manifest, survey, stage);
}

void keepStagesNotRun(FullManifest& manifest, const Survey& survey) {
    const auto& last = survey.last;
    // The objects of a bake without a grid lack all.walls, and would pass for those of a map without walls.
    if (last && last->layout.grid && last->record.options == manifest.record.options &&
        last->layout.planes == manifest.layout.planes && last->layout.tiers == manifest.layout.tiers)
        for (const auto& [stage, record] : last->record.stages)
            if (!manifest.record.stages.contains(stage))
                keepStage(manifest, survey, stage);
}

void planPictures(WorkPlan& plan, const Slices& slices, const Survey& survey) {
    const StageRecord* last = lastRecordOf(survey, Stage::compose);
    std::unordered_map<Hash, std::size_t> groupOf;
    for (const Slice& slice : slices.all) {
        if (last && last->blank.contains(slice.fingerprint)) {
            plan.manifest.record.stages[Stage::compose].blank.insert(slice.fingerprint);
            continue;
        }
        if (survey.last && keepImage(plan.manifest, survey, slices.pictureNameOf(slice), slice.fingerprint))
            continue;
        const auto [group, isNew] = groupOf.try_emplace(slice.fingerprint, plan.pictures.size());
        if (isNew) {
            plan.pictures.emplace_back();
            for (std::size_t i = 0; i < slice.sprites.size(); ++i)
                plan.neededLooks[slices.spriteAt(slice, i).look] = true;
        }
        plan.pictures[group->second].push_back(&slice);
    }
}

void planRepeatingImages(WorkPlan& plan, const Slices& slices, const Survey& survey) {
    const Scene& scene = slices.scene;
    for (std::size_t plane = 0; plane < scene.planes.size(); ++plane) {
        const auto& image = scene.layout.planes[plane].repeating;
        if (!image)
            continue;
        const std::uint32_t look = scene.planes[plane].front().look;
        const Hash fingerprint =
            Hasher()
                .add(slices.setup, scene.art.looks[look].fingerprint, image->alongX, image->alongY)
                .value();
        if (keepImage(plan.manifest, survey, image->file, fingerprint))
            continue;
        plan.neededLooks[look] = true;
        plan.repeatingImages.push_back({plane, fingerprint});
    }
}

void planAnimations(WorkPlan& plan, const Slices& slices, const Survey& survey) {
    if (keepStageIfUnchanged(plan.manifest, survey, Stage::anim, slices.animationFingerprint))
        return;
    for (const Slice& slice : slices.all) {
        if (!slice.moving.empty())
            plan.animated.push_back(&slice);
        for (const std::uint32_t position : slice.moving)
            plan.neededLooks[slices.spriteAt(slice, position).look] = true;
    }
}

void planObjects(WorkPlan& plan, const Slices& slices, const Survey& survey) {
    const Scene& scene = slices.scene;
    if (keepStageIfUnchanged(plan.manifest, survey, Stage::objxml, objectsFingerprint(scene, slices.setup)))
        return;
    plan.sprites = layOutSprites(scene, slices.setup);
    plan.stocks = layOutStocks(scene, slices.setup);
    for (Atlases* atlases : {&*plan.sprites, &plan.stocks}) {
        std::erase_if(atlases->all, [&](const Atlas& atlas) {
            return keepImage(plan.manifest, survey, atlas.name, atlas.fingerprint);
        });
        for (const Atlas& atlas : atlases->all)
            for (const std::uint32_t look : atlas.looks)
                plan.neededLooks[look] = true;
    }
}

} // namespace

Hash fingerprintOf(const WorkPlan& plan, const Scene& scene) {
    // The manifest has the options, the layout, and the fingerprints of the animations and the objects.
    Hasher hasher;
    hasher.add(writeManifest(plan.manifest, plan.manifest.record), scene.tileStep);
    for (const auto& alike : plan.pictures)
        for (const Slice* slice : alike)
            hasher.add(slice->cell, std::uint64_t(slice->plane), slice->fingerprint);
    for (const WorkPlan::Repeating& image : plan.repeatingImages)
        hasher.add(image.fingerprint);
    return hasher.value();
}

bool keepImage(FullManifest& manifest, const Survey& survey, const std::string& name, Hash fingerprint) {
    if (!survey.isIntact(name))
        return false;
    const auto from = survey.last->record.madeFrom.find(name);
    if (from == survey.last->record.madeFrom.end() || from->second != fingerprint)
        return false;
    keepFile(manifest, *survey.last, name);
    return true;
}

WorkPlan planWork(const Slices& slices, const std::set<Stage>& stages, const Survey& survey) {
    WorkPlan plan;
    plan.manifest.layout = slices.scene.layout;
    plan.manifest.record.options = slices.scene.options;
    for (const Stage stage : stages)
        plan.manifest.record.stages[stage] = {};
    plan.neededLooks.resize(slices.scene.art.looks.size());

    keepStagesNotRun(plan.manifest, survey);
    if (stages.contains(Stage::compose)) {
        planPictures(plan, slices, survey);
        planRepeatingImages(plan, slices, survey);
    }
    if (stages.contains(Stage::anim))
        planAnimations(plan, slices, survey);
    if (stages.contains(Stage::objxml))
        planObjects(plan, slices, survey);
    return plan;
}

} // namespace cellbake
