#include "lint/lint.hpp"

#include "commands.hpp"
#include "console/summary.hpp"
#include "core/text.hpp"
#include "lint/baseline.hpp"
#include "shared/pictures.hpp"

#include <fmt/format.h>

namespace cellbake::cli {
namespace {

/// Of each kind in a map. Nobody reads more.
constexpr std::size_t mostListed = 1000;

Json toJson(Vec2 point) {
    return {rounded(point.x), rounded(point.y)};
}

Json toJson(const lint::Finding& finding) {
    const lint::Blame& blame = finding.blame;
    Json entry{{"kind", nameOf(finding.kind)}, {"file", blame.file}, {"line", blame.line}};
    if (blame.object != 0)
        entry["object"] = blame.object;
    if (!blame.name.empty())
        entry["name"] = blame.name;
    if (!blame.layer.empty())
        entry["layer"] = blame.layer;
    if (finding.point)
        entry["point"] = toJson(*finding.point);
    entry["message"] = blame.label + ' ' + finding.message;
    if (const auto& escape = finding.escape) {
        for (const std::vector<Vec2>& leg : escape->legs) {
            if (entry.contains("path"))
                entry["teleports"].push_back(entry["path"].size());
            for (const Vec2 point : leg)
                entry["path"].push_back(toJson(point));
        }
        if (escape->width)
            entry["width"] = *escape->width;
    }
    return entry;
}

/// What only the command line can ask for.
struct LintArguments {
    Path picture;
    View view;
    bool updatesBaseline = false;
};

class Linter {
public:
    Linter(Setup setup, LintArguments arguments)
        : setup_(std::move(setup)), arguments_(std::move(arguments)), console_(setup_.settings.json),
          remarks_(console_), workers_(setup_.settings.jobs) {}

    int run() {
        try {
            lintAll();
        } catch (...) {
            remarks_.error(currentError());
        }
        if (setup_.settings.json)
            console_.printJson(summary(findings_.empty(), "findings", findings_, remarks_));
        return !remarks_.errors().empty() ? failed : findings_.empty() ? done : faultFound;
    }

private:
    /// The maps to lint come first. Doors may lead to the other maps of cellbake.toml, which also show how
    /// tiles are used.
    lint::Project projectOf(const Jobs& jobs) {
        lint::Project project{.jobs = {},
                              .isClosed = setup_.plan.config.has_value(),
                              .isForPictures = !arguments_.picture.empty()};
        std::set<Path> linted;
        for (const MapJob& map : jobs.maps) {
            project.jobs.push_back({map.bake.input, map.name, map.bake.options, map.settings.lint});
            linted.insert(map.bake.input);
        }
        if (!setup_.plan.config || setup_.plan.inputs.empty())
            return project;
        Setup whole = setup_;
        whole.plan.inputs.clear();
        whole.plan.isWithinProject = true;
        SearchLog unheard;
        for (const MapJob& map : planJobs(whole, workers_, unheard).maps)
            if (linted.erase(map.bake.input) == 0)
                project.jobs.push_back(
                    {map.bake.input, map.name, map.bake.options, map.settings.lint, false});
        project.isClosed = linted.empty();
        return project;
    }

    std::optional<lint::Baseline> readBaseline() const {
        const Path& file = setup_.settings.lint.baseline;
        if (file.empty() && arguments_.updatesBaseline)
            throw Error("--update-baseline needs a file: name one with --baseline, or set `baseline` in "
                        "cellbake.toml");
        if (!file.empty() && !arguments_.updatesBaseline && !std::filesystem::exists(file))
            throw Error(displayName(file), "there is no such baseline; --update-baseline writes it");
        return file.empty() ? std::nullopt : std::optional(lint::Baseline(file));
    }

    void lintAll() {
        std::optional<lint::Baseline> baseline = readBaseline();
        const Jobs jobs = planJobs(setup_, workers_, remarks_);
        const lint::Project project = projectOf(jobs);
        std::vector<lint::Report> reports = lint::lint(project, workers_);
        reports.resize(jobs.maps.size());
        const std::size_t known = baseline ? applyBaseline(*baseline, jobs, reports) : 0;
        if (!arguments_.picture.empty())
            drawPictures(project, reports);
        for (std::size_t i = 0; i < reports.size(); ++i)
            print(jobs.maps[i], reports[i]);
        noteWhatIsUnchecked(jobs, reports);
        const std::string maps = counted(reports.size(), "map"), noun = baseline ? "new finding" : "finding";
        if (arguments_.updatesBaseline) {
            baseline->write();
            console_.say(fmt::format("{} holds {} in {}", displayName(setup_.settings.lint.baseline),
                                     counted(known, "finding"), maps));
        } else if (remarks_.errors().empty() || !findings_.empty()) {
            console_.say(fmt::format("{} in {}{}",
                                     findings_.empty() ? "no " + noun + 's' : counted(findings_.size(), noun),
                                     maps, known > 0 ? fmt::format("; the baseline holds {}", known) : ""));
        }
    }

    /// Takes the known findings out of the reports, and gives their number.
    std::size_t applyBaseline(lint::Baseline& baseline, const Jobs& jobs,
                              std::vector<lint::Report>& reports) {
        std::size_t known = 0, gone = 0;
        for (std::size_t i = 0; i < reports.size(); ++i) {
            if (reports[i].error)
                continue;
            lint::Findings& findings = reports[i].findings;
            if (arguments_.updatesBaseline)
                baseline.replace(jobs.maps[i].bake.input, findings);
            known += findings.size();
            gone += baseline.removeKnown(jobs.maps[i].bake.input, findings);
            known -= findings.size();
        }
        if (gone > 0)
            remarks_.note(
                fmt::format("the baseline holds {} no longer found; after --update-baseline, lint would "
                            "tell if one came back",
                            counted(gone, "finding")));
        return known;
    }

    void drawPictures(const lint::Project& project, std::vector<lint::Report>& reports) {
        SourceImages images(reports.size() > 1 ? sharedImageBytes : 0, MissingImages::areBlank);
        const auto finder = std::make_shared<FileFinder>();
        workers_.forEach(reports.size(), [&](std::size_t i) {
            const lint::Job& job = project.jobs[i];
            const Path& path = arguments_.picture;
            try {
                if (reports[i].error)
                    return;
                InputFiles files(finder);
                const Image image = lint::drawPicture(
                    job, reports[i], {arguments_.view.rect, arguments_.view.scale}, files, images, workers_);
                writePicture(job.name == noSubfolder ? path : pictureOfMap(path, job.name), image,
                             files.used);
            } catch (...) {
                reports[i].error = std::current_exception();
            }
        });
    }

    void print(const MapJob& map, const lint::Report& report) {
        std::map<lint::Kind, std::size_t> counts;
        for (const lint::Finding& finding : report.findings) {
            if (++counts[finding.kind] > mostListed)
                continue;
            const std::string place = finding.point ? " at " + pointText(*finding.point) : "";
            const Error found(finding.blame.file, finding.blame.line,
                              fmt::format("{}{}: {} {}", nameOf(finding.kind), place, finding.blame.label,
                                          finding.message));
            console_.say(found.what());
            console_.annotate(found);
            findings_.push_back(toJson(finding));
        }
        for (const auto& [kind, count] : counts)
            if (count > mostListed)
                remarks_.note(fmt::format("{}: {} more findings of the kind {} are not listed",
                                          displayName(map.bake.input), count - mostListed, nameOf(kind)));
        try {
            if (report.error)
                std::rethrow_exception(report.error);
        } catch (...) {
            remarks_.error(currentError());
        }
    }

    /// One note for all of them.
    void noteMaps(const Texts& maps, std::string_view lack) {
        constexpr std::size_t mostNamed = 3;
        if (!maps.empty())
            remarks_.note(fmt::format("{}: {}", lack, shortList(maps, mostNamed)));
    }

    /// "No findings" must not be taken for a check that was never made.
    void noteWhatIsUnchecked(const Jobs& jobs, const std::vector<lint::Report>& reports) {
        Texts bare, unwalked;
        std::set<std::string> starts, reach, matchedReach;
        bool hasStart = false;
        for (std::size_t i = 0; i < reports.size(); ++i) {
            const lint::Report& report = reports[i];
            const lint::Options& options = jobs.maps[i].settings.lint;
            hasStart |= report.hasStart || report.error;
            if (report.error)
                continue;
            starts.insert(options.starts.begin(), options.starts.end());
            reach.insert(options.reach.begin(), options.reach.end());
            matchedReach.insert(report.matchedReach.begin(), report.matchedReach.end());
            if (!report.hasWalls)
                bare.push_back(displayName(jobs.maps[i].bake.input));
            if (!report.isWalked)
                unwalked.push_back(displayName(jobs.maps[i].bake.input));
        }
        // One map of a project may well lack what cellbake.toml names.
        const lint::Options& typed = setup_.request.settings.lint;
        const bool isWhole = setup_.request.inputs.empty();
        if (!hasStart && !starts.empty() && (isWhole || !typed.starts.empty()))
            throw Error(fmt::format(
                "no entity has the name or class \"{}\"; give `start` that of the player's first place",
                joinedWith(starts, "\" or \"")));
        for (const std::string& glob : reach)
            if (!matchedReach.contains(glob) && (isWhole || !typed.reach.empty()))
                remarks_.note(fmt::format("--reach \"{}\" matches no entity", glob));
        noteMaps(bare, "no walls, so nothing blocks (--collision-layer names the layer that should)");
        noteMaps(unwalked, "not walked, for lack of a start or a door");
    }

    Setup setup_;
    LintArguments arguments_;
    Console console_;
    Remarks remarks_;
    Workers workers_;
    Json findings_ = Json::array();
};

} // namespace

int runLint(const Command& command, const Words& words) {
    LintArguments to;
    const Options own{
        {"picture", "PNG", to.picture, "Shade what can be reached, ring each finding, and draw each escape"},
        {"update-baseline", "", to.updatesBaseline, "Write all findings to the --baseline"}};
    Setup setup(parseRequest(command, words, commands::lint, own + viewOptions(to.view, "picture")));
    return Linter(std::move(setup), std::move(to)).run();
}

} // namespace cellbake::cli
