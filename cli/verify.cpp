#include "verify/verify.hpp"

#include "commands.hpp"
#include "console/summary.hpp"
#include "core/text.hpp"
#include "format/baked_outputs.hpp"
#include "output/zip_writer.hpp"
#include "project/verify_targets.hpp"
#include "shared/pictures.hpp"
#include "verify/diagram.hpp"

#include <fmt/format.h>

#include <map>

namespace cellbake::cli {
namespace {

namespace fs = std::filesystem;

/// When a new build would not repair this finding, tells the user what to do first.
std::optional<std::string> obstacleAdvice(const Finding& finding, const Path& folder) {
    if (fs::is_regular_file(folder))
        return looksLikePack(readFileIfPossible(folder).value_or(""))
                   ? std::nullopt
                   : std::optional(
                         "a build does not replace a file that is not a pack, so first move it away");
    if (finding.kind == "manifest" && !hasOurManifest(folder) &&
        (looksBaked(folder) || fs::exists(folder / manifestName)))
        return "a build refuses such a folder, so first " + removalAdvice(folder);
    if (finding.kind == "changed" && !isGameFile(finding.file))
        return "a build spares an edited Tiled file, so first move it out of the folder";
    return std::nullopt;
}

bool isAboutWholePack(const Path& output, const Finding& finding) {
    return finding.file == manifestName && (isNamedAsPack(output) || fs::is_regular_file(output));
}

struct FolderFindings {
    Path folder;
    std::vector<Finding> findings;
};

std::string verifyJson(const std::vector<FolderFindings>& folders, const Remarks& remarks) {
    Json list = Json::array();
    for (const auto& [folder, findings] : folders) {
        for (const Finding& finding : findings) {
            Json entry{{"kind", finding.kind}, {"folder", displayName(folder)}, {"file", finding.file}};
            if (const auto name = parseListedName(finding.file); name.hasCell())
                entry["cell"] = {name.cell.column, name.cell.row};
            if (finding.object != 0)
                entry["object"] = finding.object;
            if (finding.point)
                entry["point"] = {finding.point->x, finding.point->y};
            if (!finding.map.empty())
                entry["map"] = finding.map;
            entry["message"] = finding.message;
            list.push_back(std::move(entry));
        }
    }
    const bool ok = list.empty();
    return summary(ok, "findings", std::move(list), remarks);
}

struct VerifyArguments : VerifyRequest {
    View view;
    int jobs = 0;
    bool json = false;
};

VerifyArguments parseVerify(const Command& command, const Words& words) {
    VerifyArguments to;
    const Options options{Option{"folder", "DIR", to.folder, "A baked folder or pack, or a batch of them"}
                              .byDefault("the project of cellbake.toml")
                              .positional(),
                          {"source", "PATH", to.build.inputs,
                           "What it was built from; also checks that it is true and up to date"},
                          jobsOption(to.jobs),
                          jsonOption(to.json),
                          {"picture", "PNG", to.picture,
                           "Draw the map with its grid, outlines and entities, and ring each finding"}};
    parseCommandLine(command, words, options + viewOptions(to.view, "picture") + configOptions(to.build));
    if (!to.isProject() && to.build.inputs.empty() && to.namesConfig())
        throw Error("--config and --no-config do nothing for a folder without --source");
    return to;
}

class Verifier {
public:
    explicit Verifier(VerifyArguments arguments)
        : arguments_(std::move(arguments)), console_(arguments_.json), remarks_(console_),
          workers_(arguments_.jobs) {}

    int run() {
        VerifyTargets targets;
        attempt([&] {
            targets = findTargets(arguments_,
                                  [&](const Setup& setup) { return planJobs(setup, workers_, remarks_); });
        });
        for (const Path& output : targets.orphans)
            results_.push_back(
                {output,
                 {{"stray", manifestName, "no map bakes to this any more; " + removalAdvice(output)}}});
        for (const VerifyTarget& target : targets.toCheck)
            attempt([&] { check(target); });
        std::size_t faults = 0;
        for (const auto& [folder, findings] : results_) {
            tell(folder, findings);
            faults += findings.size();
        }
        if (faults > 0)
            console_.say(fmt::format("found {}{}", counted(faults, "fault"), repairAdvice()));
        if (arguments_.json)
            console_.printJson(verifyJson(results_, remarks_));
        return !remarks_.errors().empty() ? failed : faults > 0 ? faultFound : done;
    }

private:
    template <class Step>
    void attempt(const Step& step) {
        try {
            step();
        } catch (...) {
            remarks_.error(currentError());
        }
    }

    /// A reviewer looks at the map that was edited, so what is out of date is annotated there, and only once.
    void tell(const Path& folder, const std::vector<Finding>& findings) {
        std::map<std::string, std::vector<const Finding*>> byMap;
        for (const Finding& finding : findings) {
            const std::string file =
                displayName(isAboutWholePack(folder, finding) ? folder : folder / finding.file);
            console_.say(fmt::format("fault: {}: {}", file, finding.message));
            if (finding.map.empty())
                console_.annotate(Error(file, finding.message));
            else
                byMap[finding.map].push_back(&finding);
        }
        for (const auto& [map, outdated] : byMap) {
            const std::size_t more = outdated.size() - 1;
            console_.annotate(Error(map, fmt::format("{} is not true to this map: {}{}", displayName(folder),
                                                     outdated.front()->message,
                                                     more > 0 ? fmt::format(" (and {} more)", more) : "")));
        }
    }

    Verdict judge(const VerifyTarget& target, InputFiles& files) {
        if (target.isInBatch && !fs::exists(target.folder))
            return {{{"missing",
                      manifestName,
                      fmt::format("{} has not been baked", displayName(*target.source)),
                      {},
                      0,
                      displayName(*target.source)}},
                    {}};
        Verdict verdict = verify(target.folder, target.source, files, workers_);
        if (verdict.folder && target.options && *target.options != verdict.folder->manifest.record.options)
            verdict.findings.push_back({"stale",
                                        manifestName,
                                        "out of date: cellbake.toml asks for other options",
                                        {},
                                        0,
                                        displayName(target.source.value())});
        return verdict;
    }

    void check(const VerifyTarget& target) {
        InputFiles files(finder_);
        const Verdict verdict = judge(target, files);
        for (Finding& finding :
             results_.emplace_back(FolderFindings{target.folder, verdict.findings}).findings) {
            needsBuild_ = true;
            if (const auto advice = obstacleAdvice(finding, target.folder)) {
                finding.message += "; " + *advice;
                hasObstacle_ = true;
            }
        }
        if (!verdict.folder)
            return;
        report(target, verdict);
        if (!target.picture.empty())
            writePicture(target.picture,
                         drawVerdict(verdict, arguments_.view.rect, arguments_.view.scale, workers_),
                         files.used);
    }

    void report(const VerifyTarget& target, const Verdict& verdict) {
        const std::string name = displayName(target.folder);
        for (std::size_t stage = 1; stage < stageNames.size(); ++stage)
            if (!verdict.folder->manifest.record.stages.contains(Stage(stage)))
                remarks_.note(fmt::format("{}: the {} stage has not been run", name, stageNames.at(stage)));
        if (!verdict.findings.empty())
            return;
        std::size_t pieces = 0;
        for (const FolderFile& file : verdict.folder->files)
            pieces += file.objects.pieces.size();
        if (!target.source && !arguments_.build.inputs.empty())
            remarks_.note(fmt::format("{} may be out of date: no map of --source has its name, so it is only "
                                      "checked to be whole",
                                      name));
        console_.say(fmt::format("verified {}: {}, {} of outline, no gaps{}", name,
                                 counted(verdict.folder->files.size(), "file"), counted(pieces, "piece"),
                                 target.source ? "; true to " + displayName(*target.source) : ""));
    }

    std::string repairAdvice() const {
        if (!needsBuild_)
            return "";
        if (hasObstacle_)
            return "; do as it says above, and then build again";
        return arguments_.isProject() && !arguments_.namesConfig() ? "; `cellbake build` makes it anew"
                                                                   : "; building it again makes it anew";
    }

    VerifyArguments arguments_;
    Console console_;
    Remarks remarks_;
    Workers workers_;
    std::vector<FolderFindings> results_;
    std::shared_ptr<FileFinder> finder_ = std::make_shared<FileFinder>();
    bool needsBuild_ = false, hasObstacle_ = false;
};

} // namespace

int runVerify(const Command& command, const Words& words) {
    return Verifier(parseVerify(command, words)).run();
}

} // namespace cellbake::cli
