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

std::vector<Path> orphansOf(const std::vector<MapOutput>& planned, const Path& output) {
    std::multimap<std::string, Path> outputs; // By folded path, as Windows and macOS tell folders apart.
    for (const MapOutput& place : planned)
        outputs.emplace(folded(utf8(place.output)), place.output);
    std::error_code ignored;
    std::vector<Path> folders(std::filesystem::directory_iterator(output, ignored), {});
    std::sort(folders.begin(), folders.end());
    if (hasOurManifest(output))
        folders.insert(folders.begin(), output);
    std::erase_if(folders, [&](const Path& folder) {
        const auto [first, last] = outputs.equal_range(folded(utf8(folder)));
        const auto isIt = [&](const auto& entry) { return equivalent(entry.second, folder, ignored); };
        return std::any_of(first, last, isIt) || !isBakedOutput(folder);
    });
    return folders;
}

} // namespace

void Jobs::add(const PlannedMap& map, const Settings& settings, const Setup& setup) {
    maps.push_back({jobFor(map, settings, setup.settings.output), settings, map.name});
    maps.back().bake.isForFlame = isForFlame;
    if (setup.request.stage)
        maps.back().bake.stages = {*setup.request.stage};
    isBatch |= map.name != noSubfolder;
}

Jobs planJobs(const Setup& setup, Workers& workers, SearchLog& log) {
    const Plan plan = makePlan(setup.plan, workers, log);
    const Path& output = setup.settings.output;
    Jobs jobs;
    jobs.notes = plan.notes;
    jobs.isWhole = !setup.plan.config || (setup.plan.isWithinProject && plan.unasked.empty());
    jobs.isForFlame = isInFlameGame(output) || (!plan.maps.empty() && isInFlameGame(plan.maps.front().input));
    std::map<std::vector<std::size_t>, Settings> settingsByTables;
    const auto place = [&](const PlannedMap& map) -> const Settings& {
        auto settings = settingsByTables.find(map.tables);
        if (settings == settingsByTables.end())
            settings = settingsByTables.emplace(map.tables, setup.settingsFor(map.tables)).first;
        jobs.outputs.push_back({map, outputFor(map, settings->second.pack, output)});
        return settings->second;
    };
    for (const PlannedMap& map : plan.maps)
        jobs.add(map, place(map), setup);
    for (const PlannedMap& map : plan.unasked)
        place(map);
    if (plan.knowsWholeOutput && setup.request.needsOutput)
        jobs.orphans = orphansOf(jobs.outputs, output);
    return jobs;
}

} // namespace cellbake
