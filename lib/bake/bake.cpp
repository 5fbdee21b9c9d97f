#include "bake/bake.hpp"

#include "bake/file_maker.hpp"
#include "bake/notes.hpp"
#include "bake/pack_pictures.hpp"
#include "bake/painting_limit.hpp"
#include "core/started.hpp"
#include "output/folder_writer.hpp"
#include "output/output_tree.hpp"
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
    workers.run(
        {[&] { maker.makeAllButPictures(put, isKept); }, [&] { blank = maker.makePictures(put, progress); }});
    if (!blank.empty())
        manifest.record.stages.at(Stage::compose).blank.merge(blank);
}

std::optional<BlockPages> packFiles(PackWriter& writer, const Slices& slices, const WorkPlan& plan,
                                    const FileMaker& maker, const Progress& progress, Workers& workers) {
    const FileTaker put = [&](const std::string& name, std::string_view bytes, Hash) {
        writer.put(name, bytes);
    };
    std::optional<BlockPages> blocks;
    workers.run({[&] { blocks = packPictures(writer, slices, plan, maker, progress, workers); },
                 [&] { maker.makeAllButPictures(put, [](const Atlas&) { return false; }); }});
    return blocks;
}

/// The steps of one bake, in order.
class Baker {
public:
    Baker(const BakeJob& job, InputFiles& files, SourceImages& images, Workers& workers, Notes& notes)
        : job_(job), files_(files), images_(images), workers_(workers), notes_(notes) {}

    BakeReport bakeFolder(OutputTree& folder) {
        Started surveying(workers_, [&] { return surveyFolder(folder, workers_); });
        std::vector<tiled::Map> maps = read();
        const Scene scene = sceneOf(maps);
        const NamedTexts splitMaps = split(std::move(maps));

        const Slices slices(scene, workers_);
        const Survey survey = sparingUserMaps(surveying.finish(), folder, splitMaps);
        refuseToOverwrite(files_.used, job_.output, survey);
        WorkPlan plan = planWork(slices, job_.stages, survey);
        noteDroppedStages(survey.last, plan.manifest, notes_);
        stopwatch_.lap("plan");

        const Ingredients ingredients = prepareIngredients(scene, plan, workers_);
        stopwatch_.lap("decode");

        FolderWriter writer(folder, survey);
        for (const auto& [name, text] : splitMaps)
            writer.put(name, text, 0);
        writeFiles(writer, FileMaker(slices, plan, ingredients, workers_), plan.manifest, survey,
                   job_.progress, workers_);
        stopwatch_.lap("write");

        report_.changes = writer.commit(plan.manifest);
        if (job_.isForFlame)
            noteWhatFlameIgnores(scene, plan.manifest, notes_);
        stopwatch_.lap("commit");
        return report_;
    }

    BakeReport bakePack(OutputTree& folder) {
        const std::string name = utf8(absolutePath(job_.output).filename());
        const std::unique_ptr<Draft> draft = folder.draft(name);
        Started surveying(workers_, [&] { return surveyPack(folder, name); });
        const Scene scene = sceneOf(read());

        const Slices slices(scene, workers_);
        checkAnimated(slices);
        const WorkPlan plan = planWork(slices, job_.stages, {});
        const Hash fingerprint = fingerprintOf(plan, scene);
        const LastPack last = surveying.finish();
        report_.changes = {.files = 1, .bytes = last.bytes};
        stopwatch_.lap("plan");
        if (last.madeFrom == fingerprint)
            return report_;

        const Ingredients ingredients = prepareIngredients(scene, plan, workers_);
        stopwatch_.lap("decode");

        PackWriter writer(*draft, plan.manifest);
        auto blocks = packFiles(writer, slices, plan, FileMaker(slices, plan, ingredients, workers_),
                                job_.progress, workers_);
        stopwatch_.lap("write");

        report_.changes = {
            .files = 1, .written = 1, .bytes = writer.commit(std::move(blocks), fingerprint, workers_)};
        stopwatch_.lap("commit");
        return report_;
    }

private:
    std::vector<tiled::Map> read() {
        std::vector<tiled::Map> maps = tiled::readMaps(job_.input, files_, workers_, notes_);
        stopwatch_.lap("read");
        return maps;
    }

    Scene sceneOf(const std::vector<tiled::Map>& maps) {
        Scene scene = buildScene(job_.input, maps, job_.options, files_, images_, workers_, notes_);
        checkDrawing(scene, job_.isPack);
        report_.matchedOptions = matchedOptions(maps, job_.options);
        noteUnusedHighRules(maps, scene, notes_);
        if (job_.stages.contains(Stage::objxml))
            noteWalls(scene, notes_);
        stopwatch_.lap("scene");
        return scene;
    }

    /// Takes the maps and frees them: this is their last use, and their XML is most of the memory so far.
    NamedTexts split(std::vector<tiled::Map>&& maps) {
        const std::vector<tiled::Map> taken = std::move(maps);
        if (!job_.writesTiledMaps || !job_.stages.contains(Stage::slice))
            return {};
        return splitIntoTiledMaps(taken, job_.options, absolutePath(job_.output), files_, images_, workers_);
    }

    const BakeJob& job_;
    InputFiles& files_;
    SourceImages& images_;
    Workers& workers_;
    Notes& notes_;
    BakeReport report_;
    Stopwatch stopwatch_{report_};
};

} // namespace

BakeReport bakeInto(OutputTree& folder, const BakeJob& job, InputFiles& files, SourceImages& images,
                    Workers& workers, Notes& notes) {
    Baker baker(job, files, images, workers, notes);
    return job.isPack ? baker.bakePack(folder) : baker.bakeFolder(folder);
}

BakeReport bake(const BakeJob& job, InputFiles& files, SourceImages& images, Workers& workers, Notes& notes) {
    job.options.check();
    DiskOutput folder(job.isPack ? absolutePath(job.output).parent_path() : job.output);
    // The lock is taken before the map is read, so that the run which writes last has also read last. A pack
    // is locked through its draft instead.
    if (!job.isPack)
        folder.lock();
    return bakeInto(folder, job, files, images, workers, notes);
}

} // namespace cellbake
