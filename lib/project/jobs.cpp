#include "project/jobs.hpp"

#include "core/unicode.hpp"
#include "format/baked_outputs.hpp"
#include "project/pubspec.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake {
namespace {

/// A batch or a project never bakes into one file.
Path outputFor(const PlannedMap& map, bool isPack, const Path& output) {
    if (map.name != noSubfolder && isNamedAsPack(output))
        throw Error(displayName(output),
                    "a batch or a project has a pack for each map; name a folder for them");
    const auto inOutput = [&](const std::string& name) {
        return output / pathFromUtf8(name + std::string(isPack ? packExtension : ""));
    };
    if (map.name != noSubfolder)
        return inOutput(map.name);
    std::error_code ignored;
    const bool isFolder =
        is_directory(output, ignored) || (!output.has_extension() && !exists(output, ignored));
    return isPack && isFolder && !isNamedAsPack(output) ? inOutput(utf8(map.input.stem())) : output;
}

BakeJob jobFor(const PlannedMap& map, const Settings& settings, const Path& output) {
    BakeJob job{map.input, outputFor(map, settings.pack, output), settings.options};
    job.writesTiledMaps = settings.tmx;
    job.isPack = settings.pack;
    for (std::string& root : job.options.imageRoots)
        root = relativeName(pathFromUtf8(root), map.input.parent_path());
    if (map.name != noSubfolder && !job.options.srcPrefix.empty())
        job.options.srcPrefix += map.name + '/';
    return job;
}

std::vector<Path> orphansOf(const std::vector<MapJob>& maps, const Path& output) {
    std::multimap<std::string, Path> outputs; // By folded path, as Windows and macOS tell folders apart.
    for (const MapJob& map : maps)
        outputs.emplace(folded(utf8(map.bake.output)), map.bake.output);
    std::vector<Path> folders = bakedOutputs(output);
    if (hasOurManifest(output))
        folders.insert(folders.begin(), output);
    std::erase_if(folders, [&](const Path& folder) {
        const auto [first, last] = outputs.equal_range(folded(utf8(folder)));
        std::error_code ignored;
        return std::any_of(first, last,
                           [&](const auto& entry) { return equivalent(entry.second, folder, ignored); });
    });
    return folders;
}

} // namespace

Jobs planJobs(const Setup& setup, Workers& workers, SearchLog& log) {
    const Plan plan = makePlan(setup.plan, workers, log);
    const Path& output = setup.settings.output;
    Jobs jobs;
    jobs.notes = plan.notes;
    jobs.isWhole = !setup.plan.config || (setup.plan.isWithinProject && plan.isComplete);
    const bool isForFlame =
        isInFlameGame(output) || (!plan.maps.empty() && isInFlameGame(plan.maps.front().input));
    std::map<std::vector<std::size_t>, Settings> settingsByTables;
    for (const PlannedMap& map : plan.maps) {
        auto settings = settingsByTables.find(map.tables);
        if (settings == settingsByTables.end())
            settings = settingsByTables.emplace(map.tables, setup.settingsFor(map.tables)).first;
        jobs.maps.push_back({jobFor(map, settings->second, output), settings->second, map.name});
        BakeJob& bake = jobs.maps.back().bake;
        bake.isForFlame = isForFlame;
        if (setup.request.stage)
            bake.stages = {*setup.request.stage};
        jobs.isBatch |= map.name != noSubfolder;
    }
    if (plan.isComplete)
        jobs.orphans = orphansOf(jobs.maps, output);
    return jobs;
}

} // namespace cellbake
