#include "batch/plan.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "core/text.hpp"
#include "depfile.hpp"
#include "output/new_folder.hpp"
#include "summary.hpp"
#include "watcher.hpp"

#include <fmt/format.h>

namespace cellbake::cli {
namespace {

/// For the decoded tilesets that the maps of a batch share.
constexpr std::size_t sharedImageBytes = 256 << 20;

std::set<Stage> stagesOf(const Command& command) {
    const auto* const named = std::find(stageNames.begin(), stageNames.end(), command.name);
    return named == stageNames.end() ? BakeJob().stages : std::set{Stage(named - stageNames.begin())};
}

/// One run of the command, or with --watch, many.
class Builder {
public:
    Builder(const Command& command, BuildArguments arguments)
        : command_(command), arguments_(std::move(arguments)) {}

    /// Maps that were baked before, and read none of the `changed` files, are passed over.
    int run(const std::set<Path>& changed) {
        Console console(arguments_.json);
        std::vector<Outcome> outcomes;
        std::vector<Error> errors;
        try {
            Workers workers(arguments_.jobs);
            const Plan plan =
                makePlan({arguments_.inputs, arguments_.output, arguments_.options, arguments_.projectInputs},
                         workers);
            looked_ = plan.looked;
            const auto root = plan.isBatch ? std::make_unique<NewFolder>(arguments_.output) : nullptr;
            outcomes = bakeAll(dueJobs(plan, changed), plan.isBatch, workers, console);
            summarise(plan, outcomes, console);
            if (failures(outcomes) == 0)
                tellBuildSystem(plan);
        } catch (...) {
            console.error(errors.emplace_back(currentError()));
        }
        if (arguments_.json)
            console.printJson(buildJson(outcomes, errors));
        return errors.empty() && failures(outcomes) == 0 ? done : failed;
    }

    std::set<Path> sources(bool withMissed) const {
        std::set<Path> files = looked_;
        if (arguments_.config)
            files.insert(*arguments_.config);
        for (const Path& input : arguments_.inputs)
            files.insert(absolutePath(input));
        for (const auto& [output, outcome] : last_) {
            files.insert(outcome.filesRead.begin(), outcome.filesRead.end());
            if (withMissed)
                files.insert(outcome.filesMissed.begin(), outcome.filesMissed.end());
        }
        return files;
    }

private:
    static std::size_t failures(const std::vector<Outcome>& outcomes) {
        return std::size_t(std::count_if(outcomes.begin(), outcomes.end(),
                                         [](const Outcome& outcome) { return outcome.error.has_value(); }));
    }

    std::vector<BakeJob> dueJobs(const Plan& plan, const std::set<Path>& changed) {
        std::vector<BakeJob> due;
        std::map<Path, Outcome> stillRight;
        for (BakeJob job : plan.jobs) {
            job.stages = stagesOf(command_);
            job.writesTiledMaps = arguments_.tmx;
            auto last = last_.extract(job.output);
            if (last && last.mapped().job.input == job.input &&
                std::none_of(changed.begin(), changed.end(), [&](const Path& file) {
                    return last.mapped().filesRead.contains(file) || last.mapped().filesMissed.contains(file);
                }))
                stillRight.insert(std::move(last));
            else
                due.push_back(std::move(job));
        }
        last_ = std::move(stillRight);
        return due;
    }

    std::vector<Outcome> bakeAll(const std::vector<BakeJob>& jobs, bool isBatch, Workers& workers,
                                 Console& console) {
        SourceImages images(jobs.size() > 1 ? sharedImageBytes : 0);
        const auto finder = std::make_shared<FileFinder>();
        std::vector<Outcome> outcomes(jobs.size());
        std::atomic<std::size_t> finished = 0;
        const auto showShare = [&](double share) { console.progress(share); };
        workers.forEach(jobs.size(), [&](std::size_t i) {
            BakeJob job = jobs[i];
            if (jobs.size() == 1)
                job.progress = showShare;
            outcomes[i] = bakeOne(job, InputFiles(finder), images, workers);
            printOutcome(outcomes[i], isBatch, console);
            if (++finished < jobs.size())
                showShare(double(finished) / double(jobs.size()));
        });
        for (const Outcome& outcome : outcomes)
            last_.emplace(outcome.job.output, outcome);
        return outcomes;
    }

    void summarise(const Plan& plan, const std::vector<Outcome>& outcomes, Console& console) const {
        if (plan.jobs.empty())
            console.note(fmt::format("no map uses {}", displayName(arguments_.inputs.front())));
        if (outcomes.empty())
            return;
        // Options from cellbake.toml serve all its maps, and need not match in the few that are baked now.
        const bool isWhole = outcomes.size() == plan.jobs.size() &&
                             (!arguments_.config || arguments_.inputs == arguments_.projectInputs);
        for (const Suggestion& option : outcomes.front().report.unmatchedOptions)
            if (isWhole && std::all_of(outcomes.begin(), outcomes.end(), [&](const Outcome& outcome) {
                    return outcome.report.unmatchedOptions.contains(option);
                }))
                console.note(fmt::format("--{} \"{}\" matches no layer", option.option, option.value));
        for (const Path& folder : plan.orphans)
            console.note(fmt::format("no map bakes to {} any more; delete it if the game does not need it",
                                     displayName(folder)));
        if (outcomes.size() > 1)
            console.say(fmt::format("{} baked, {} failed",
                                    counted(outcomes.size() - failures(outcomes), "map"),
                                    failures(outcomes)));
    }

    void tellBuildSystem(const Plan& plan) const {
        std::vector<Path> targets;
        if (arguments_.stamp.empty())
            for (const BakeJob& job : plan.jobs)
                targets.push_back(job.output / manifestName);
        else
            touch(targets.emplace_back(arguments_.stamp));
        if (!arguments_.depfile.empty())
            writeDepfile(arguments_.depfile, targets, sources(false));
    }

    const Command& command_;
    BuildArguments arguments_;
    std::set<Path> looked_;
    std::map<Path, Outcome> last_; ///< By output folder.
};

[[noreturn]] void watch(const Command& command, const Words& words, BuildArguments arguments) {
    Console(arguments.json).say("watching for saves; Ctrl+C stops");
    Watcher watcher;
    std::optional<Builder> builder(std::in_place, command, arguments);
    for (std::set<Path> changed;; changed = watcher.waitForChange(builder->sources(true))) {
        watcher.startRun();
        try {
            if (arguments.config && changed.contains(*arguments.config))
                builder.emplace(command, arguments = parseBuild(command, words));
            builder->run(changed);
        } catch (...) {
            Console(arguments.json).error(currentError());
        }
    }
}

} // namespace

int runBuild(const Command& command, const Words& words) {
    BuildArguments arguments;
    try {
        arguments = parseBuild(command, words);
    } catch (const Error& error) {
        if (std::find(words.begin(), words.end(), "--json") == words.end())
            throw;
        Console console(true);
        console.error(error);
        console.printJson(buildJson({}, {error}));
        return failed;
    }
    if (arguments.watch)
        watch(command, words, arguments);
    return Builder(command, arguments).run({});
}

} // namespace cellbake::cli
