#include "bake/bake.hpp"

#include "bake/animation_stage.hpp"
#include "bake/notes.hpp"
#include "bake/object_stage.hpp"
#include "bake/picture_stage.hpp"
#include "core/version.hpp"
#include "image/deflate.hpp"
#include "scene/build_scene.hpp"
#include "split/tiled_cells.hpp"
#include "tiled/maps.hpp"

#include <chrono>

namespace cellbake {
namespace {

class Stopwatch {
public:
    explicit Stopwatch(BakeReport& report) : report_(report) {}

    void lap(const char* step) {
        const auto now = std::chrono::steady_clock::now();
        report_.milliseconds.emplace_back(step,
                                          std::chrono::duration<double, std::milli>(now - last_).count());
        last_ = now;
    }

private:
    BakeReport& report_;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

Hash seedOf(const BakeOptions& options) {
    return Hasher()
        .add(buildIdentity(), deflateVersion(), options.cell, options.bleed, options.compression)
        .value();
}

/// A stage that is not run keeps its files while they are whole and fit the options and the planes.
void carryOver(const BakeJob& job, OutputFolder& folder, Manifest& manifest) {
    const auto& previous = folder.previous();
    if (!previous || previous->options != manifest.options ||
        previous->layout.planes != manifest.layout.planes)
        return;
    for (const Stage stage : previous->stages) {
        if (job.stages.contains(stage) || !folder.keepStage(stage))
            continue;
        manifest.stages.insert(stage);
        if (stage == Stage::compose)
            manifest.blank = previous->blank;
        if (stage == Stage::anim)
            manifest.animationsFrom = previous->animationsFrom;
        if (stage == Stage::objxml)
            manifest.objectsFrom = previous->objectsFrom;
    }
}

void runStages(const BakeJob& job, const StageContext& context, std::vector<Task> tasks, Stopwatch& stopwatch,
               const Progress& progress) {
    std::optional<PictureStage> pictures;
    std::optional<AnimationStage> animations;
    std::optional<ObjectStage> objects;
    std::vector<const Slice*> slices;
    if (job.stages.contains(Stage::compose))
        slices = pictures.emplace(context).slices();
    if (job.stages.contains(Stage::anim))
        for (const Slice* slice : animations.emplace(context).slices())
            slices.push_back(slice);
    if (job.stages.contains(Stage::objxml))
        objects.emplace(context);
    stopwatch.lap("plan");

    context.stamps.make(context.workers);
    stopwatch.lap("decode");

    // Merging outlines and encoding atlases are the longest tasks, so they start first.
    const Lifter lifter(context.slices, slices, context.stamps, context.workers);
    if (objects)
        objects->addTasks(tasks);
    if (animations)
        animations->addTasks(tasks, lifter);
    if (pictures)
        pictures->addTasks(tasks, lifter);
    stopwatch.lap("pack");

    std::atomic<std::size_t> done = 0;
    context.workers.forEach(tasks.size(), [&](std::size_t i) {
        tasks[i]();
        if (progress)
            progress(double(++done) / double(tasks.size()));
    });
    stopwatch.lap("write");
}

} // namespace

BakeReport bake(const BakeJob& job, SourceImages& images, tiled::Reading& reading, const Progress& progress) {
    job.options.check();
    BakeReport report;
    Stopwatch stopwatch(report);
    Workers& workers = reading.workers;
    // Locked before the map is read, so that of two runs the later one writes the later map.
    OutputFolder folder(job.output);
    Scene scene;
    std::optional<Slices> slices;
    std::vector<std::pair<std::string, std::string>> tiledFiles;
    const auto read = [&] {
        const std::vector<tiled::Map> maps = tiled::readMaps(job.input, reading);
        stopwatch.lap("read");
        scene = buildScene(job.input, maps, job.options, images, reading);
        report.unmatchedOptions = unmatchedLayerOptions(maps, job.options);
        noteUnusedHighRules(maps, scene, reading);
        if (job.writesTiledMaps && job.stages.contains(Stage::slice))
            tiledFiles = splitIntoTiledMaps(maps, job.options, absolutePath(job.output), images, reading);
        stopwatch.lap("scene");
    };
    workers.run({[&] {
                     read();
                     slices.emplace(scene, seedOf(job.options), workers);
                 },
                 [&] { folder.survey(workers); }});
    stopwatch.lap("slice and survey");
    folder.protectTiledFiles(tiledFiles);
    folder.refuseToHold(reading.filesRead);

    Manifest manifest{job.options, scene.layout, job.stages, 0, 0, {}, {}};
    carryOver(job, folder, manifest);
    noteDroppedStages(folder.previous(), manifest, reading);
    std::vector<Task> tasks;
    tasks.reserve(tiledFiles.size());
    for (const auto& file : tiledFiles)
        tasks.emplace_back([&] { folder.put(file.first, file.second); });
    Stamps stamps(scene.art);
    runStages(job, {scene, *slices, seedOf(job.options), folder, manifest, stamps, workers}, std::move(tasks),
              stopwatch, progress);

    report.changes = folder.finish(manifest);
    noteWhatFlameIgnores(scene, manifest, reading);
    stopwatch.lap("record");
    return report;
}

} // namespace cellbake
