#include "project/builder.hpp"

#include "format/baked_outputs.hpp"
#include "format/side_files.hpp"
#include "output/output_tree.hpp"
#include "project/dependencies.hpp"
#include "project/path_pattern.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace cellbake {
namespace {

/// Never throws: a failure is in the outcome.
Outcome bakeOne(const BakeJob& job, InputFiles files, SourceImages& images, Workers& workers) {
    Outcome outcome{job};
    outcome.job.progress = {};
    try {
        Notes notes;
        outcome.report = bake(job, files, images, workers, notes);
        outcome.notes = notes.all();
    } catch (...) {
        const Error error = currentError();
        outcome.error = error.file.empty() ? Error(displayName(job.input), error.message) : error;
    }
    outcome.filesRead = std::move(files.used);
    outcome.filesMissed = std::move(files.missed);
    outcome.folderVersion = os::versionOf(job.output);
    outcome.manifestVersion = os::versionOf(lastFileOf(job.output));
    return outcome;
}

Outcome refusal(const BakeJob& job, const NameClash& clash) {
    Outcome outcome{job};
    outcome.job.progress = {};
    outcome.error = Error(displayName(job.input), clash.message);
    outcome.filesRead = {job.input, absolutePath(clash.output)}; // So that --watch sees it go.
    outcome.folderVersion = os::versionOf(job.output);
    outcome.manifestVersion = os::versionOf(lastFileOf(job.output));
    return outcome;
}

void noteUnmatchedGlobs(const BakeOptions& typedOptions, const Jobs& jobs,
                        const std::vector<Outcome>& outcomes, Texts& notes) {
    std::map<OptionValue, bool> hasMatched;
    std::set<std::pair<std::vector<std::size_t>, bool>>
        seen; // Maps with the same tables have the same globs.
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        const auto& matched = outcomes[i].report.matchedOptions;
        if (seen.emplace(jobs.outputs[i].map.tables, !matched).second)
            for (const OptionValue& value : chosenGlobs(outcomes[i].job.options))
                hasMatched[value] |= !matched;
        for (const OptionValue& value : matched.value_or(std::set<OptionValue>()))
            hasMatched[value] = true;
    }
    // What cellbake.toml sets serves all its maps, and need not match in the few that are baked now.
    const std::set<OptionValue> typed = chosenGlobs(typedOptions);
    for (const auto& [value, matched] : hasMatched)
        if (!matched && (jobs.isWhole || typed.contains(value)))
            notes.push_back(describeUnmatched(value));
}

void noteMissingImageRoots(const Jobs& jobs, Texts& notes) {
    std::set<std::string> roots;
    for (const MapJob& map : jobs.maps)
        roots.insert(map.settings.options.imageRoots.begin(), map.settings.options.imageRoots.end());
    for (const std::string& root : roots)
        if (!FileFinder().findEntry(absolutePath(pathFromUtf8(root))))
            notes.push_back(fmt::format("--image-root \"{}\" matches no folder", root));
}

} // namespace

std::optional<Jobs> Builder::plan(Workers& workers,
                                  const std::function<void(const SearchLog&)>& tellLeftOut) {
    lastOutputs_.clear();
    const bool isFirstRun = !std::exchange(hasRun_, true);
    if (!isFirstRun)
        setup_ = Setup(setup_.request); // cellbake.toml may have changed.
    config_ = setup_.plan.config ? std::optional(setup_.plan.config->file) : std::nullopt;
    search_ = {};
    Jobs jobs;
    try {
        jobs = planJobs(setup_, workers, search_);
        clashes_ = guardNames(jobs, setup_, workers);
    } catch (...) {
        tellLeftOut(search_);
        throw;
    }
    if (!isFirstRun && !hasNews(jobs))
        return std::nullopt;
    tellLeftOut(search_);
    toldLeftOut_ = search_.leftOut;
    checkSideFiles();
    return jobs;
}

bool Builder::hasNews(const Jobs& jobs) const {
    return hadError_ || jobs.maps.size() != baked_.size() || search_.leftOut != toldLeftOut_ ||
           !std::all_of(jobs.maps.begin(), jobs.maps.end(),
                        [&](const MapJob& map) { return isUpToDate(map.bake); });
}

bool Builder::isUpToDate(const BakeJob& job) const {
    const auto last = baked_.find(job.output);
    return last != baked_.end() && clashes_.contains(job.input) == last->second.isRefused &&
           !last->second.isOutdated && last->second.input == job.input;
}

/// A map that failed is tried again in every run, so that no run calls the project good while it is broken.
std::vector<Outcome> Builder::bakeWhatIsDue(const Jobs& jobs, Workers& workers,
                                            const std::function<void(const Outcome&)>& onBaked,
                                            const std::function<void(double)>& showShare) {
    const auto root = jobs.isBatch ? std::make_unique<NewFolder>(setup_.settings.output) : nullptr;
    std::vector<const BakeJob*> due;
    std::map<Path, LastBake> kept;
    for (const MapJob& map : jobs.maps)
        if (isUpToDate(map.bake) && !baked_.at(map.bake.output).hasFailed)
            kept.insert(baked_.extract(map.bake.output));
        else
            due.push_back(&map.bake);
    baked_ = std::move(kept);

    SourceImages images(due.size() > 1 ? sharedImageBytes : 0);
    const auto finder = std::make_shared<FileFinder>();
    std::vector<Outcome> outcomes(due.size());
    std::atomic<std::size_t> finished = 0;
    workers.forEach(due.size(), [&](std::size_t i) {
        BakeJob job = *due[i];
        if (due.size() == 1)
            job.progress = showShare;
        const auto clash = clashes_.find(job.input);
        outcomes[i] = clash == clashes_.end() ? bakeOne(job, InputFiles(finder), images, workers)
                                              : refusal(job, clash->second);
        onBaked(outcomes[i]);
        if (++finished < due.size())
            showShare(double(finished) / double(due.size()));
    });
    for (const Outcome& outcome : outcomes) {
        baked_.emplace(outcome.job.output,
                       LastBake{outcome.job.input, outcome.error.has_value(), Dependencies(outcome, *finder),
                                clashes_.contains(outcome.job.input)});
        lastOutputs_.push_back(absolutePath(outcome.job.output));
    }
    return outcomes;
}

Texts Builder::notesAbout(const Jobs& jobs, const std::vector<Outcome>& outcomes) const {
    Texts notes = jobs.notes;
    if (jobs.maps.empty())
        notes.push_back(fmt::format("no map uses {}", displayName(setup_.request.inputs.front())));
    for (const Path& folder : jobs.orphans)
        notes.push_back(fmt::format("no map bakes to {} any more; if the game does not need it, {}",
                                    displayName(folder), removalAdvice(folder)));
    if (setup_.plan.config && !jobs.orphans.empty() && jobs.orphans.front() == setup_.settings.output)
        notes.emplace_back(
            "to bake a map straight into the output, give it a [[map]] with name = \".\" in cellbake.toml");
    // A later run of --watch bakes only some maps, and so cannot tell what matches.
    if (outcomes.size() == jobs.maps.size()) {
        noteUnmatchedGlobs(setup_.request.settings.options, jobs, outcomes, notes);
        noteMissingImageRoots(jobs, notes);
    }
    return notes;
}

std::set<Path> Builder::filesRead() const {
    std::set<Path> files = search_.looked;
    if (config_)
        files.insert(*config_);
    for (const Path& input : setup_.request.inputs)
        files.insert(PathPattern(input).base());
    for (const auto& [output, map] : baked_)
        files.insert(map.dependencies.filesRead().begin(), map.dependencies.filesRead().end());
    return files;
}

std::set<Path> Builder::watched() const {
    std::set<Path> paths = filesRead();
    paths.insert(search_.otherJson.begin(), search_.otherJson.end());
    if (!setup_.configSearchStart.empty())
        for (const Path& folder : selfAndParents(setup_.configSearchStart))
            paths.insert(folder);
    FileFinder finder;
    for (const auto& [output, map] : baked_)
        map.dependencies.addWatched(paths, finder);
    return paths;
}

bool Builder::takeChanges(const std::set<Path>& changed) {
    const auto config = setup_.configSearchStart.empty() ? config_ : findConfig(setup_.configSearchStart);
    const bool hasNewConfig = config != config_ || (config && changed.contains(*config));
    config_ = config;
    bool isDue = hasNewConfig;
    FileFinder finder;
    for (auto& [output, map] : baked_)
        if (hasNewConfig || map.dependencies.isOutdatedBy(changed, finder))
            isDue = map.isOutdated = true;
    const std::set<Path> read = filesRead();
    return isDue || std::any_of(changed.begin(), changed.end(), [&](const Path& path) {
               // While there is an error, every run prints it. If that goes to a JSON file in the project,
               // reacting to the file would loop for ever.
               return read.contains(path) || (!hadError_ && search_.otherJson.contains(path));
           });
}

void Builder::checkSideFiles() const {
    if (setup_.settings.depfile.empty() && setup_.settings.stamp.empty())
        return;
    const std::set<Path> read = filesRead();
    if (!setup_.settings.depfile.empty())
        checkSideFile(setup_.settings.depfile, SideFile::depfile, read);
    if (!setup_.settings.stamp.empty())
        checkSideFile(setup_.settings.stamp, SideFile::stamp, read);
}

Texts Builder::tellBuildSystem() const {
    checkSideFiles(); // Again, since only now do we know every file that the run reads.
    std::vector<Path> targets;
    if (setup_.settings.stamp.empty())
        for (const auto& [output, map] : baked_)
            targets.push_back(lastFileOf(output));
    else
        touch(targets.emplace_back(setup_.settings.stamp));
    if (setup_.settings.depfile.empty())
        return {};
    FileFinder finder;
    std::set<Path> sources;
    for (const Path& path : filesRead()) // A source that is missing would make every build bake.
        sources.insert(std::filesystem::exists(path) ? path : nearestFolder(path, finder));
    Texts notes;
    for (const Path& path : sources)
        if (isBuildFolder(path))
            notes.push_back(
                fmt::format("the depfile cannot list {}, which every build changes, so a new map there "
                            "goes unnoticed; keep the maps in a folder of their own",
                            displayName(path)));
    for (const auto& [output, map] : baked_)
        map.dependencies.addFoldersForDepfile(sources, finder);
    if (!setup_.configSearchStart.empty())
        addSearchedFolders(sources, setup_.configSearchStart, config_);
    std::erase_if(sources, isBuildFolder);
    writeDepfile(setup_.settings.depfile, targets, sources);
    return notes;
}

} // namespace cellbake
