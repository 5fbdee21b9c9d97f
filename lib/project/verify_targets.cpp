#include "project/verify_targets.hpp"

#include "core/unicode.hpp"
#include "format/baked_outputs.hpp"
#include "format/side_files.hpp"
#include "project/subfolders.hpp"

#include <span>

namespace cellbake {
namespace {

namespace fs = std::filesystem;

/// The `build` that would have made what is to be verified.
Setup buildOf(const VerifyRequest& request) {
    Request build = request.build;
    if (!request.isProject()) {
        build.settings.output = request.folder;
        build.given = {"output"};
    } else if (!request.namesConfig()) {
        const auto config = findConfig(".");
        if (!config)
            throw Error("no folder: name a baked folder, or run this in a project with a cellbake.toml");
        build.config = *config;
    }
    return Setup(std::move(build));
}

/// Without a project, only the disk tells whether a map was baked to a folder, a pack, or both.
std::vector<Path> outputsOf(const BakeJob& job, bool isBatch, const Path& given) {
    if (!isBatch && (!fs::is_directory(given) || looksBaked(given)))
        return {given};
    // One map may also be given with the folder of its whole batch.
    const Path folder = !isBatch     ? given / job.input.stem()
                        : job.isPack ? Path(job.output).replace_extension()
                                     : job.output;
    std::vector<Path> outputs;
    if (looksBaked(folder))
        outputs.push_back(folder);
    if (const Path pack = Path(folder) += packExtension; fs::exists(pack))
        outputs.push_back(pack);
    return outputs.empty() ? std::vector{isBatch ? job.output : given} : outputs;
}

VerifyTargets targetsOf(const Jobs& jobs, const VerifyRequest& request) {
    VerifyTargets targets{{}, {jobs.orphans.begin(), jobs.orphans.end()}};
    for (const MapJob& map : jobs.maps) {
        const BakeJob& job = map.bake;
        if (request.isProject())
            targets.toCheck.push_back({job.output, job.input, job.options, true});
        else
            for (const Path& output : outputsOf(job, jobs.isBatch, request.folder))
                targets.toCheck.push_back({output, job.input, std::nullopt, jobs.isBatch});
    }
    for (const VerifyTarget& target : targets.toCheck)
        targets.orphans.erase(target.folder);
    return targets;
}

/// One that is named after a map of `sources`, which are by folded name, is held against that map.
void addUnlessKnown(VerifyTargets& targets, const std::vector<Path>& outputs,
                    const std::map<std::string, Path>& sources) {
    std::set<Path> known = targets.orphans;
    for (const VerifyTarget& target : targets.toCheck)
        known.insert(target.folder);
    for (const Path& output : outputs) {
        const auto source = sources.find(bakedName(output));
        if (!known.contains(output))
            targets.toCheck.push_back(
                {output, source == sources.end() ? std::nullopt : std::optional(source->second)});
    }
}

void namePictures(std::span<VerifyTarget> targets, const Path& picture, const std::set<Path>& filesRead) {
    // `subfolderNames` drops the extension of each path, so a folder is given one.
    std::vector<Path> files;
    for (const VerifyTarget& target : targets)
        files.push_back(fs::is_regular_file(target.folder) ? target.folder : Path(target.folder) += ".map");
    const std::vector<std::string> names = subfolderNames(files);
    for (std::size_t i = 0; i < targets.size(); ++i) {
        targets[i].picture = targets.size() == 1 ? picture : pictureOfMap(picture, names[i]);
        checkSideFile(targets[i].picture, SideFile::picture, filesRead);
    }
}

} // namespace

VerifyTargets findTargets(const VerifyRequest& request, const std::function<Jobs(const Setup&)>& plan) {
    const Path& folder = request.folder;
    const std::vector<Path> below = request.isProject() ? std::vector<Path>() : bakedOutputs(folder, true);
    VerifyTargets targets;
    std::set<Path> filesRead;
    std::map<std::string, Path> sources;
    if (request.isProject() || !request.build.inputs.empty()) {
        const Setup build = buildOf(request);
        if (build.plan.config)
            filesRead.insert(build.plan.config->file);
        const Jobs jobs = plan(build);
        targets = targetsOf(jobs, request);
        for (const MapJob& map : jobs.maps)
            sources[folded(map.name == noSubfolder ? utf8(map.bake.input.stem()) : map.name)] =
                map.bake.input;
    } else if (below.empty() || looksBaked(folder) || fs::exists(folder / manifestName)) {
        targets.toCheck.push_back({folder});
    }
    const bool isOneMap = targets.toCheck.size() == 1;
    // Whatever else is baked in there ships with it, and so must be whole too.
    addUnlessKnown(targets, below, sources);
    if (!request.picture.empty())
        namePictures(std::span(targets.toCheck).first(isOneMap ? 1 : targets.toCheck.size()), request.picture,
                     filesRead);
    return targets;
}

} // namespace cellbake
