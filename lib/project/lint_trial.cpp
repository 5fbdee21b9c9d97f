// Proposes those options of lint that only a walk through the maps can tell.
#include "project/proposal.hpp"

#include "core/text.hpp"
#include "guess/phrases.hpp"
#include "lint/lint.hpp"
#include "scene/layer_state.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake {
namespace {

/// What a player has to get to.
const Phrases goalWords{"door*", "portal*", "warp*", "exit*", "teleport*", "transition*",
                        "goal",  "chest*",  "key",   "keys",  "pickup*",   "collect*",
                        "item",  "items",   "coin*", "npc",   "npcs",      "checkpoint*"};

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

using ObjectSet = std::set<std::pair<std::string, int>>; ///< By layer and id.

ObjectSet blamedFor(const std::set<lint::Kind>& kinds, const lint::Report& report) {
    ObjectSet blamed;
    for (const lint::Finding& finding : report.findings)
        if (kinds.contains(finding.kind))
            blamed.emplace(finding.blame.layer, finding.blame.object);
    return blamed;
}

bool leavesByTop(const lint::Finding& finding) {
    return finding.escape && !finding.escape->legs.back().empty() &&
           finding.escape->legs.back().back().y <= 0;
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
            const std::string kind = withoutNumber(own.empty() ? layer.name : own);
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
        options.off = {lint::Kind::nearMiss, lint::Kind::oddTile};
    }
    const std::vector<lint::Report> reports = lint::lint(std::move(project), workers);

    std::size_t walked = 0, leaking = 0, misplacing = 0, openAbove = 0;
    Counts tried, missed;
    for (std::size_t i = 0; i < reports.size(); ++i) {
        const auto map = survey.good.find(jobs.maps[i].bake.input);
        if (!reports[i].isWalked || map == survey.good.end())
            continue;
        ++walked;
        const ObjectSet outOfReach = blamedFor({lint::Kind::buried, lint::Kind::unreachable}, reports[i]);
        leaking += blamedFor({lint::Kind::escape}, reports[i]).empty() ? 0 : 1;
        openAbove += std::ranges::any_of(reports[i].findings, leavesByTop) ? 1 : 0;
        misplacing += blamedFor({lint::Kind::landing}, reports[i]).empty() ? 0 : 1;
        forEachObject(map->second, [&](const LayerFacts& layer, const ObjectFacts& object) {
            for (const std::string& goal : goals)
                if (isNamed({goal}, object.name) || isNamed({goal}, object.className) ||
                    isNamed({goal}, layer.name)) {
                    ++tried[goal];
                    missed[goal] += outOfReach.count({layer.name, object.id});
                }
        });
    }
    std::vector<Suggestion> found = suggestScenery(jobs, survey, reports);
    // Where many are out of reach, the game has other ways to them than lint knows.
    for (const auto& [goal, count] : tried)
        if (missed[goal] * 10 <= count)
            found.push_back(
                {"reach", goal, fmt::format("{} of {} are reached", count - missed[goal], count)});
    // A way out is a slip only if the other maps show that this game closes its edges.
    if (walked > 0 && (leaking >= 2 ? leaking * 10 >= walked : leaking * 2 >= walked))
        found.push_back({"lint-off", "escape",
                         fmt::format("{} of {} are open at the edge", leaking, counted(walked, "map"))});
    else if (openAbove > 0 && survey.code.hasGravity)
        found.push_back({"lint-off", "escape", "the sky is open, and the game has gravity"});
    // Then the game counts its coordinates in some other way.
    if (misplacing >= 3 && misplacing * 3 >= walked)
        found.push_back({"lint-off", "landing",
                         fmt::format("doors seem to land badly in {}", counted(misplacing, "map"))});
    return found;
}

} // namespace cellbake
