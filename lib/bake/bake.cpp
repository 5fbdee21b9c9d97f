#include "bake/bake.hpp"

#include "bake/file_maker.hpp"
#include "bake/notes.hpp"
#include "bake/wall_notes.hpp"
#include "output/disk_output.hpp"
#include "output/folder_writer.hpp"
#include "output/user_files.hpp"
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

/// Adds the files of `maker` to those that `manifest` keeps.
void writeFiles(FolderWriter& writer, const FileMaker& maker, FullManifest& manifest, const Survey& survey,
                const Progress& progress, Workers& workers) {
    const FileTaker put = std::bind_front(&FolderWriter::put, &writer);
    const auto isKept = [&](const Atlas& atlas) {
        return keepImage(manifest, survey, atlas.name, atlas.fingerprint);
    };
    std::set<Hash> blank;
    workers.run({[&] { maker.makeObjects(put); }, [&] { maker.makeRepeatingImages(put); },
                 [&] { maker.makeAnimations(put, isKept); },
                 [&] { blank = maker.makePictures(put, progress); }});
    if (!blank.empty())
        manifest.record.stages.at(Stage::compose).blank.merge(blank);
}

} // namespace

BakeReport bakeInto(OutputTree& folder, const BakeJob& job, InputFiles& files, SourceImages& images,
                    Workers& workers, Notes& notes) {
    BakeReport report;
    Stopwatch stopwatch(report);
    auto surveying = workers.start([&] { return surveyFolder(folder, workers); });

    std::vector<tiled::Map> maps = tiled::readMaps(job.input, files, workers, notes);
    stopwatch.lap("read");

    const Scene scene = buildScene(job.input, maps, job.options, files, images, workers, notes);
    report.unmatchedOptions = unmatchedOptions(maps, job.options);
    noteUnusedHighRules(maps, scene, notes);
    if (job.stages.contains(Stage::objxml))
        noteWalls(scene, notes);
    const NamedTexts splitMaps =
        job.writesTiledMaps && job.stages.contains(Stage::slice)
            ? splitIntoTiledMaps(maps, job.options, absolutePath(job.output), files, images, workers)
            : NamedTexts();
    maps.clear(); // Their XML is most of the memory so far.
    stopwatch.lap("scene");

    const Slices slices(scene, workers);
    const Survey survey = sparingUserMaps(workers.finish(surveying), folder, splitMaps);
    refuseToOverwrite(files.used, job.output, survey);
    WorkPlan plan = planWork(slices, job.stages, survey);
    noteDroppedStages(survey.last, plan.manifest, notes);
    stopwatch.lap("plan");

    const Ingredients ingredients = prepareIngredients(scene, plan, workers);
    stopwatch.lap("decode");

    FolderWriter writer(folder, survey);
    for (const auto& [name, text] : splitMaps)
        writer.put(name, text, 0);
    writeFiles(writer, FileMaker(slices, plan, ingredients, workers), plan.manifest, survey, job.progress,
               workers);
    stopwatch.lap("write");

    report.changes = writer.commit(plan.manifest);
    if (job.isForFlame)
        noteWhatFlameIgnores(scene, plan.manifest, notes);
    stopwatch.lap("commit");
    return report;
}

BakeReport bake(const BakeJob& job, InputFiles& files, SourceImages& images, Workers& workers, Notes& notes) {
    job.options.check();
    DiskOutput folder(job.output);
    // Before the map is read, so that of two runs the later one writes the later map.
    folder.lock();
    return bakeInto(folder, job, files, images, workers, notes);
}

} // namespace cellbake
