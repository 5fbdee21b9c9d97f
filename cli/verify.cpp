#include "verify/verify.hpp"

#include "batch/plan.hpp"
#include "batch/subfolders.hpp"
#include "commands.hpp"
#include "config_file.hpp"
#include "console.hpp"
#include "core/text.hpp"
#include "pictures.hpp"
#include "summary.hpp"
#include "verify/diagram.hpp"

#include <fmt/format.h>

namespace cellbake::cli {
namespace {

struct Target {
    Path folder;
    std::optional<Path> source{};
    std::optional<BakeOptions> options{}; ///< What cellbake.toml now asks for.
    bool isInBatch = false;
};

std::vector<Target> targetsOf(const Command& command, const VerifyArguments& arguments, Workers& workers,
                              std::vector<FolderFindings>& results) {
    const bool isProject = arguments.folder.empty();
    if (!isProject && arguments.sources.empty()) {
        std::vector<Target> targets;
        if (!std::filesystem::exists(arguments.folder / manifestName))
            for (const Path& folder : bakedSubfolders(arguments.folder))
                targets.push_back({folder});
        return targets.empty() ? std::vector<Target>{{arguments.folder}} : targets;
    }
    PlanRequest request{arguments.sources, arguments.folder, {}, {}};
    if (isProject) {
        if (!findConfig("."))
            throw Error("no folder: name a baked folder, or run this in a project with a cellbake.toml");
        const BuildArguments project = parseBuild(command, {});
        request = {arguments.sources.empty() ? project.inputs : arguments.sources, project.output,
                   project.options, project.projectInputs};
    }
    const Plan plan = makePlan(request, workers);
    for (const Path& folder : plan.orphans)
        results.push_back(
            {folder,
             {{"stray", std::string(manifestName), "no map bakes to this folder any more; delete it"}}});
    std::vector<Target> targets;
    for (const BakeJob& job : plan.jobs)
        targets.push_back({job.output, job.input, isProject ? std::optional(job.options) : std::nullopt,
                           plan.isBatch || isProject});
    return targets;
}

Verdict judge(const Target& target, Workers& workers) {
    if (target.isInBatch && !std::filesystem::exists(target.folder))
        return {{{"missing", std::string(manifestName),
                  fmt::format("{} has not been baked", displayName(*target.source))}},
                {}};
    Verdict verdict = verify(target.folder, target.source, workers);
    if (verdict.folder && target.options && *target.options != verdict.folder->manifest.record.options)
        verdict.findings.push_back(
            {"stale", std::string(manifestName), "out of date: cellbake.toml asks for other options"});
    return verdict;
}

void report(const Target& target, const Verdict& verdict, Console& console) {
    const std::string name = displayName(target.folder);
    for (std::size_t stage = 1; stage < stageNames.size() && verdict.folder; ++stage)
        if (!verdict.folder->manifest.record.stages.contains(Stage(stage)))
            console.note(fmt::format("{}: the {} stage has not been run", name, stageNames.at(stage)));
    if (!verdict.findings.empty())
        return;
    std::size_t pieces = 0;
    for (const FolderFile& file : verdict.folder->files)
        pieces += file.objects.pieces.size();
    console.say(fmt::format("verified {}: {}, {} of outline, no gaps{}", name,
                            counted(verdict.folder->files.size(), "file"), counted(pieces, "piece"),
                            target.source ? "; true to " + displayName(*target.source) : ""));
}

} // namespace

int runVerify(const Command& command, const Words& words) {
    const VerifyArguments arguments = parseVerify(command, words);
    Console console(arguments.json);
    Workers workers(arguments.view.jobs);
    std::vector<FolderFindings> results;
    std::vector<Error> errors;
    const auto attempt = [&](auto step) {
        try {
            step();
        } catch (...) {
            console.error(errors.emplace_back(currentError()));
        }
    };
    std::vector<Target> targets;
    attempt([&] {
        auto found = targetsOf(command, arguments, workers, results);
        if (found.size() > 1 && !arguments.picture.empty())
            throw Error("--picture draws one map; name its folder");
        targets = std::move(found);
    });
    for (const Target& target : targets) {
        attempt([&] {
            const Verdict verdict = judge(target, workers);
            results.push_back({target.folder, verdict.findings});
            report(target, verdict, console);
            if (!arguments.picture.empty() && verdict.folder)
                writePicture(arguments.picture,
                             drawVerdict(verdict, arguments.view.rect, arguments.view.scale, workers));
        });
    }

    std::size_t faults = 0;
    for (const auto& [folder, findings] : results) {
        for (const Finding& finding : findings)
            console.finding(displayName(folder / finding.file), finding.message);
        faults += findings.size();
    }
    if (faults > 0)
        console.say(
            fmt::format("found {}; `cellbake build` makes the folder anew", counted(faults, "fault")));
    if (arguments.json)
        console.printJson(verifyJson(results, errors));
    return !errors.empty() ? failed : faults > 0 ? faultFound : done;
}

} // namespace cellbake::cli
