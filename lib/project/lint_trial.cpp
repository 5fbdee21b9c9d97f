// Proposes those options of lint that only a walk through the maps can tell.
#include "project/proposal.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "guess/phrases.hpp"
#include "lint/lint.hpp"
#include "scene/layer_state.hpp"
#include "tiled/references.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace cellbake {
namespace {

/// What a game does so many times is no slip.
constexpr std::size_t habitCount = 3;

const Phrases doorWords{"door*", "portal*", "warp*", "exit*", "teleport*", "transition*"};
const Phrases exitWords =
    doorWords + Phrases{"entrance*", "enter", "stair*", "gate*", "end*", "finish*", "next", "goal"};
/// What a player has to get to.
const Phrases goalWords = doorWords + Phrases{"goal", "chest*", "key",   "keys", "pickup*", "collect*",
                                              "item", "items",  "coin*", "npc",  "npcs",    "checkpoint*"};

/// The class, layer or name by which `reach` could ask for the object. Empty for none.
std::string goalLabel(const LayerFacts& layer, const ObjectFacts& object) {
    for (const std::string& label : {object.className, layer.name})
        if (phraseIn(label, goalWords))
            return withoutNumber(label);
    // A longer name is that of one thing, and not of a kind.
    const bool isKind =
        phraseIn(object.name, goalWords) && nameWords(object.name).find(' ') == std::string::npos;
    return isKind ? withoutNumber(object.name) : "";
}

/// A glob for the object and those like it.
std::string kindOf(const LayerFacts& layer, const ObjectFacts& object) {
    return withoutNumber(!object.className.empty() ? object.className
                         : !object.name.empty()    ? object.name
                                                   : layer.name);
}

using ObjectSet = std::set<std::pair<std::string, int>>; ///< By layer and id.

ObjectSet blamedFor(const std::set<lint::Kind>& kinds, const lint::Report& report) {
    ObjectSet blamed;
    for (const lint::Finding& finding : report.findings)
        if (kinds.contains(finding.kind))
            blamed.emplace(finding.blame.layer, finding.blame.object);
    return blamed;
}

template <class Visit>
void forEachObject(const SurveyedMap& map, const Visit& visit) {
    for (const MapFacts& facts : map.facts)
        for (const LayerFacts& layer : facts.layers)
            for (const ObjectFacts& object : layer.objects)
                visit(layer, object);
}

/// A game puts pits, lights and spawners off the map on purpose. A slip is rather a goal, or has no name and
/// few like it.
std::vector<Suggestion> suggestScenery(const Jobs& jobs, const MapSurvey& survey,
                                       const std::vector<lint::Report>& reports) {
    Counts all, outside;
    std::set<std::string> named;
    for (std::size_t i = 0; i < reports.size(); ++i) {
        const auto map = survey.good.find(jobs.maps[i].bake.input);
        if (map == survey.good.end())
            continue;
        const ObjectSet found = blamedFor({lint::Kind::outside}, reports[i]);
        forEachObject(map->second, [&](const LayerFacts& layer, const ObjectFacts& object) {
            const std::string& own = object.className.empty() ? object.name : object.className;
            const std::string kind = kindOf(layer, object);
            ++all[kind];
            if (!own.empty() && goalLabel(layer, object).empty() && startRank(own) == 0)
                named.insert(kind);
            outside[kind] += found.count({layer.name, object.id});
        });
    }
    std::vector<Suggestion> found;
    for (const auto& [kind, count] : outside)
        if (!kind.empty() && (named.contains(kind) ? count > 0 : count >= 2 && count * 4 >= all[kind]))
            found.push_back({"scenery", kind, fmt::format("{} of {} lie off the map", count, all[kind])});
    return found;
}

/// The values of doors that would dangle, though the game knows where they lead.
std::vector<Suggestion> suggestNotMaps(const MapSurvey& survey, const std::vector<lint::Report>& reports) {
    Counts users;
    std::map<std::string, std::string> names;
    for (const lint::Report& report : reports)
        for (const auto& [value, name] : report.unknownMaps) {
            ++users[value];
            names.emplace(value, name);
        }
    std::vector<Suggestion> found;
    for (const auto& [value, count] : users) {
        const Path stem = tiled::referredPath({}, names[value]).stem();
        if (std::ranges::any_of(survey.excluded, [&](const auto& map) { return map.first.stem() == stem; }))
            found.push_back({"not-map", value, "its map is excluded"});
        else if (survey.code.quotes(value))
            found.push_back({"not-map", value, "the code has a meaning for it"});
        else if (count >= habitCount)
            found.push_back({"not-map", value, "the doors of " + counted(count, "map") + " lead there"});
    }
    return found;
}

/// What lies across all the ways out of a map, and is named like a door or a map, is an exit. Brings
/// `reports` up to date with them.
std::vector<Suggestion> suggestExits(lint::Project project, const MapSurvey& survey,
                                     std::vector<lint::Report>& reports, Workers& workers) {
    std::set<std::string> stems;
    for (const lint::Job& job : project.jobs)
        stems.insert(folded(withoutNumber(utf8(job.input.stem()))));
    std::map<std::size_t, std::set<std::string>> passed;
    for (std::size_t i = 0; i < reports.size(); ++i) {
        ObjectSet objects;
        for (const lint::Finding& finding : reports[i].findings)
            if (const auto& blame = finding.escape ? finding.escape->lastPassed : std::nullopt)
                objects.emplace(blame->layer, blame->object);
        if (const auto map = survey.good.find(project.jobs[i].input); map != survey.good.end())
            forEachObject(map->second, [&](const LayerFacts& layer, const ObjectFacts& object) {
                if (!objects.contains({layer.name, object.id}))
                    return;
                if (const std::string kind = kindOf(layer, object);
                    phraseIn(kind, exitWords) || stems.contains(folded(kind)))
                    passed[i].insert(kind);
                else if (phraseIn(layer.name, exitWords))
                    passed[i].insert(layer.name);
            });
    }
    std::set<std::string> candidates;
    for (const auto& [i, kinds] : passed)
        candidates.insert(kinds.begin(), kinds.end());
    Counts closing;
    // The second round is without the candidates that closed no map, so that `reports` owes nothing to them.
    for (int round = 0; round < 2 && !candidates.empty(); ++round) {
        for (lint::Job& job : project.jobs)
            job.options.exits.assign(candidates.begin(), candidates.end());
        std::vector<lint::Report> closed = lint::lint(project, workers);
        closing.clear();
        for (const auto& [i, kinds] : passed)
            for (const std::string& kind : kinds)
                if (candidates.contains(kind) && blamedFor({lint::Kind::escape}, closed[i]).empty())
                    ++closing[kind];
        if (std::erase_if(candidates, [&](const std::string& kind) { return !closing.contains(kind); }) > 0)
            continue;
        reports = std::move(closed);
        std::vector<Suggestion> found;
        for (const auto& [kind, count] : closing)
            found.push_back({"exit", kind, "closes the way out of " + counted(count, "map")});
        return found;
    }
    return {};
}

} // namespace

std::vector<Suggestion> suggestByWalking(const Jobs& jobs, const MapSurvey& survey, Workers& workers) {
    std::set<std::string> goals;
    for (const auto& [path, map] : survey.good)
        forEachObject(map, [&](const LayerFacts& layer, const ObjectFacts& object) {
            goals.insert(goalLabel(layer, object));
        });
    goals.erase("");
    constexpr std::size_t mostGoals = 40; // More than that follow no convention.
    goals.erase(std::next(goals.begin(), std::ptrdiff_t(std::min(goals.size(), mostGoals))), goals.end());
    lint::Project project;
    for (const MapJob& map : jobs.maps) {
        lint::Options& options =
            project.jobs
                .emplace_back(lint::Job{map.bake.input, map.name, map.bake.options, map.settings.lint})
                .options;
        options.reach.assign(goals.begin(), goals.end());
        options.off = {lint::Kind::oddTile};
    }
    std::vector<lint::Report> reports = lint::lint(project, workers);
    std::vector<Suggestion> found = suggestExits(std::move(project), survey, reports, workers);

    std::size_t walked = 0, leaking = 0, misplacing = 0, burying = 0;
    Counts tried, missed;
    for (std::size_t i = 0; i < reports.size(); ++i) {
        const auto map = survey.good.find(jobs.maps[i].bake.input);
        if (!reports[i].isWalked || map == survey.good.end())
            continue;
        ++walked;
        const ObjectSet outOfReach =
            blamedFor({lint::Kind::buried, lint::Kind::unreachable, lint::Kind::outside}, reports[i]);
        const ObjectSet buried = blamedFor({lint::Kind::buried}, reports[i]);
        bool buriesStart = false;
        leaking += blamedFor({lint::Kind::escape}, reports[i]).empty() ? 0 : 1;
        misplacing += blamedFor({lint::Kind::landing}, reports[i]).empty() ? 0 : 1;
        forEachObject(map->second, [&](const LayerFacts& layer, const ObjectFacts& object) {
            buriesStart |= buried.contains({layer.name, object.id}) && goalLabel(layer, object).empty();
            for (const std::string& goal : goals)
                if (isNamed({goal}, object.name) || isNamed({goal}, object.className) ||
                    isNamed({goal}, layer.name)) {
                    ++tried[goal];
                    missed[goal] += outOfReach.count({layer.name, object.id});
                }
        });
        burying += buriesStart ? 1 : 0;
    }
    std::ranges::copy(suggestScenery(jobs, survey, reports), std::back_inserter(found));
    std::ranges::copy(suggestNotMaps(survey, reports), std::back_inserter(found));
    // Where many are out of reach, the game has other ways to them than lint knows.
    for (const auto& [goal, count] : tried)
        if (missed[goal] * 10 <= count)
            found.push_back({"reach", goal, fmt::format("{} of {} are reached", count - missed[goal], count),
                             missed[goal] < habitCount});
    // A way out is a slip only if the other maps show that this game closes its edges.
    if (walked > 0 && (leaking >= 2 ? leaking * 10 >= walked : leaking * 2 >= walked))
        found.push_back({"lint-off", "escape",
                         fmt::format("{} of {} are open at the edge", leaking, counted(walked, "map"))});
    else if (leaking > 0 && survey.code.hasGravity)
        found.push_back({"lint-off", "escape", "a game with gravity has skies and pits"});
    // The body passes no such gap, so a designer who leaves them again and again has no reason to care.
    std::size_t gaps = 0;
    for (const lint::Report& report : reports)
        gaps += std::size_t(std::ranges::count(report.findings, lint::Kind::nearMiss, &lint::Finding::kind));
    if (gaps >= habitCount)
        found.push_back(
            {"lint-off", "near-miss", counted(gaps, "gap") + " too narrow for the body are a habit"});
    // Then the game places its player in some other way.
    const auto isHabit = [&](std::size_t maps) { return maps >= habitCount && maps * 3 >= walked; };
    if (isHabit(burying))
        found.push_back(
            {"lint-off", "buried", "the start seems to be in a wall in " + counted(burying, "map")});
    if (isHabit(misplacing))
        found.push_back({"lint-off", "landing",
                         fmt::format("doors seem to land badly in {}", counted(misplacing, "map"))});
    return found;
}

} // namespace cellbake
