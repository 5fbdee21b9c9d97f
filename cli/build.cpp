// `build`, and each of its stages.
#include "commands.hpp"
#include "console/summary.hpp"
#include "core/lookup.hpp"
#include "core/text.hpp"
#include "project/builder.hpp"
#include "project/watcher.hpp"
#include "shared/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake::cli {
namespace {

std::size_t failures(const std::vector<Outcome>& outcomes) {
    return std::size_t(std::count_if(outcomes.begin(), outcomes.end(),
                                     [](const Outcome& outcome) { return outcome.error.has_value(); }));
}

std::string tally(const std::vector<Outcome>& outcomes, std::size_t mapCount, std::size_t excluded) {
    std::string text = fmt::format("{} baked, {} failed",
                                   counted(outcomes.size() - failures(outcomes), "map"), failures(outcomes));
    if (mapCount > outcomes.size())
        text += fmt::format(", {} up to date", mapCount - outcomes.size());
    if (excluded > 0)
        text += fmt::format("; cellbake.toml excludes {}", counted(excluded, "path"));
    return text;
}

void printOutcome(const Outcome& outcome, bool isBatch, Console& console) {
    const std::string input = displayName(outcome.job.input);
    if (outcome.error) {
        console.error(*outcome.error);
        if (isBatch)
            console.say(fmt::format("failed {}", input));
        return;
    }
    for (const std::string& note : outcome.notes)
        console.note(isBatch && !note.starts_with(input) ? fmt::format("{}: {}", input, note) : note);
    const OutputChanges& changes = outcome.report.changes;
    double milliseconds = 0;
    for (const auto& [step, time] : outcome.report.milliseconds)
        milliseconds += time;
    console.say(fmt::format("baked {} to {}: {}, {}; {} written, {} removed, in {:.0f} ms", input,
                            displayName(outcome.job.output), counted(changes.files, "file"),
                            bytesText(changes.bytes), changes.written, changes.removed, milliseconds));
}

Json toJson(const Outcome& outcome) {
    const OutputChanges& changes = outcome.report.changes;
    Json map{{"input", displayName(outcome.job.input)},
             {"output", displayName(outcome.job.output)},
             {"ok", !outcome.error},
             {"files", changes.files},
             {"written", changes.written},
             {"removed", changes.removed},
             {"bytes", changes.bytes},
             {"notes", outcome.notes},
             {"milliseconds", Json::object()}};
    for (const auto& [step, milliseconds] : outcome.report.milliseconds)
        map["milliseconds"][step] = std::round(milliseconds * 10) / 10;
    if (outcome.error)
        map["error"] = errorJson(*outcome.error);
    return map;
}

/// Gives the exit status. A later run of --watch that finds everything as it was prints nothing.
int buildOnce(Builder& builder) {
    const bool isJson = builder.settings().json;
    Console console(isJson);
    Remarks remarks(console);
    std::vector<Outcome> outcomes;
    try {
        Workers workers(builder.settings().jobs);
        const std::optional<Jobs> jobs =
            builder.plan(workers, [&](const SearchLog& search) { remarks.tellLeftOut(search); });
        if (!jobs)
            return done;
        outcomes = builder.bakeWhatIsDue(
            *jobs, workers, [&](const Outcome& outcome) { printOutcome(outcome, jobs->isBatch, console); },
            [&](double share) { console.progress(share); });
        for (const std::string& note : builder.notesAbout(*jobs, outcomes))
            remarks.note(note);
        if (outcomes.size() != 1 && !jobs->maps.empty())
            console.say(tally(outcomes, jobs->maps.size(), builder.search().excluded.size()));
        if (failures(outcomes) == 0)
            for (const std::string& note : builder.tellBuildSystem())
                remarks.note(note);
    } catch (...) {
        remarks.error(currentError());
    }
    builder.endRun(!remarks.errors().empty());
    if (isJson) {
        Json maps = Json::array();
        for (const Outcome& outcome : outcomes)
            maps.push_back(toJson(outcome));
        console.printJson(summary(failures(outcomes) == 0, "maps", std::move(maps), remarks));
    }
    return remarks.errors().empty() && failures(outcomes) == 0 ? done : failed;
}

[[noreturn]] void watch(Builder& builder) {
    Console(builder.settings().json).say("watching for saves; Ctrl+C stops");
    Watcher watcher;
    watcher.startRun();
    buildOnce(builder);
    for (;;) {
        requireOutputWritten();
        const std::set<Path> changed = watcher.waitForChange(builder.watched());
        watcher.startRun();
        if (builder.takeChanges(changed)) {
            buildOnce(builder);
            watcher.forget(builder.lastOutputs());
        }
    }
}

} // namespace

int runBuild(const Command& command, const Words& words) {
    const auto stage = enumNamed<Stage>(stageNames, command.name);
    Request request = parseRequest(command, words,
                                   !stage                  ? commands::build
                                   : stage == Stage::slice ? commands::slice
                                                           : commands::laterStages);
    request.stage = stage;
    Builder builder(std::move(request));
    if (builder.settings().watch)
        watch(builder);
    return buildOnce(builder);
}

} // namespace cellbake::cli
