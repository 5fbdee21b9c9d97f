#include "lint/lint.hpp"

#include "commands.hpp"
#include "console/summary.hpp"
#include "core/text.hpp"
#include "pictures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cellbake::cli {
namespace {

struct MapResult {
    std::vector<lint::Finding> findings;
    std::vector<std::string> notes;
    bool hasStart = false, hasWayIn = false;
    std::optional<Error> error;
};

Json toJson(Vec2 point) {
    return {rounded(point.x), rounded(point.y)};
}

Json toJson(const lint::Finding& finding) {
    Json entry{{"kind", nameOf(finding.kind)}, {"file", finding.file}, {"line", finding.line}};
    if (finding.object != 0)
        entry["object"] = finding.object;
    if (!finding.name.empty())
        entry["name"] = finding.name;
    if (!finding.layer.empty())
        entry["layer"] = finding.layer;
    if (finding.point)
        entry["point"] = toJson(*finding.point);
    entry["message"] = finding.message;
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
    /// Doors may lead to any map of cellbake.toml, however few of them are linted.
    lint::Project projectOf(const Jobs& jobs) {
        const bool hasLinks = std::any_of(jobs.maps.begin(), jobs.maps.end(),
                                          [](const MapJob& map) { return !map.settings.lint.links.empty(); });
        std::map<Path, lint::Project::Member> members;
        const auto add = [&](const Jobs& some) {
            for (const MapJob& map : some.maps)
                members.insert({map.bake.input, {map.name, map.settings.lint.links}});
        };
        if (setup_.plan.config && hasLinks) {
            Setup whole = setup_;
            whole.plan.inputs.clear();
            whole.plan.isWithinProject = true;
            SearchLog unheard;
            add(planJobs(whole, workers_, unheard));
        }
        const std::size_t inProject = members.size();
        add(jobs);
        const bool isClosed = members.size() == inProject;
        return {std::move(members), isClosed, finder_};
    }

    void lintAll() {
        const Jobs jobs = planJobs(setup_, workers_, remarks_);
        const lint::Project project = projectOf(jobs);
        SourceImages images(jobs.maps.size() > 1 ? sharedImageBytes : 0);
        std::vector<MapResult> results(jobs.maps.size());
        workers_.forEach(results.size(), [&](std::size_t i) {
            try {
                results[i] = lintOne(jobs.maps[i], project, images);
            } catch (...) {
                results[i].error = currentError();
            }
        });
        for (const MapResult& result : results)
            report(result);
        reportMissingStarts(jobs, results);
        if (remarks_.errors().empty() || !findings_.empty())
            console_.say(fmt::format("{} in {}",
                                     findings_.empty() ? "no findings" : counted(findings_.size(), "finding"),
                                     counted(results.size(), "map")));
    }

    MapResult lintOne(const MapJob& map, const lint::Project& project, SourceImages& images) {
        const Path& picture = arguments_.picture;
        lint::Job job{map.bake.input, map.bake.options, map.settings.lint, project, {}};
        if (!picture.empty())
            job.picture = {arguments_.view.rect, arguments_.view.scale};
        InputFiles files(finder_);
        Notes notes;
        lint::Report report = lint::lint(job, files, images, workers_, notes);
        MapResult result{std::move(report.findings), {}, report.hasStart, report.hasWayIn, {}};
        for (const std::string& note : notes.all())
            result.notes.push_back(fmt::format("{}: {}", displayName(job.input), note));
        try {
            if (report.picture)
                writePicture(map.name == noSubfolder ? picture : pictureOfMap(picture, map.name),
                             *report.picture, files.used);
        } catch (...) {
            result.error = currentError();
        }
        return result;
    }

    void report(const MapResult& result) {
        for (const lint::Finding& finding : result.findings) {
            const std::string place = finding.point ? " at " + pointText(*finding.point) : "";
            const Error found(finding.file, finding.line,
                              fmt::format("{}{}: {}", nameOf(finding.kind), place, finding.message));
            console_.say(found.what());
            console_.annotate(found);
            findings_.push_back(toJson(finding));
        }
        for (const std::string& note : result.notes)
            remarks_.note(note);
        if (result.error)
            remarks_.error(*result.error);
    }

    /// A map with no way in gets a note. If no map has the start, its name is probably wrong, and that is an
    /// error.
    void reportMissingStarts(const Jobs& jobs, const std::vector<MapResult>& results) {
        const bool isNowhere = std::none_of(results.begin(), results.end(), [](const MapResult& result) {
            return result.hasStart || result.error;
        });
        for (std::size_t i = 0; i < results.size(); ++i) {
            const MapJob& map = jobs.maps[i];
            if (results[i].hasStart || results[i].error || map.settings.lint.starts.empty())
                continue;
            const std::string lack = fmt::format("no entity has the name or class \"{}\"",
                                                 fmt::join(map.settings.lint.starts, "\" or \""));
            if (isNowhere && (!setup_.request.settings.lint.starts.empty() || setup_.request.inputs.empty()))
                throw Error(displayName(map.bake.input),
                            lack + "; give `start` that of the player's first place");
            if (!results[i].hasWayIn)
                remarks_.note(fmt::format("{} is not walked: {}", displayName(map.bake.input), lack));
        }
    }

    Setup setup_;
    LintArguments arguments_;
    Console console_;
    Remarks remarks_;
    Workers workers_;
    std::shared_ptr<FileFinder> finder_ = std::make_shared<FileFinder>();
    Json findings_ = Json::array();
};

} // namespace

int runLint(const Command& command, const Words& words) {
    LintArguments to;
    const Options own{
        {"picture", "PNG", to.picture, "Shade what can be reached, ring each finding, and draw each escape"}};
    Setup setup(parseRequest(command, words, commands::lint, own + viewOptions(to.view, "picture")));
    return Linter(std::move(setup), std::move(to)).run();
}

} // namespace cellbake::cli
