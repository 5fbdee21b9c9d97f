#include "guess/suggestions.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "guess/phrases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace cellbake {
namespace {

using Suggestions = std::vector<Suggestion>;

/// These count only on a layer that stands high and covers little.
const Phrases upperPhrases{"fg", "fgd",  "fore", "front",     "top",      "tops",    "upper",
                           "up", "over", "high", "overhang*", "overlay*", "ceiling*"};
const Phrases zonePhrases{"zones", "zone", "area", "areas", "change points", "change point"};
/// A game wants tiles of these as zones, and shapes as entities.
const Phrases triggerPhrases{"triggers", "trigger", "sensors", "sensor"};
/// Only shapes of these are zones.
const Phrases placePhrases{"regions", "region", "encounters", "bounding", "camera", "locations"};
const Phrases sortedPhrases{"fringe", "y sort", "ysort"};
const Phrases switchedPhrases{"roof",  "roofs",  "door",    "doors", "gate",
                              "gates", "bridge", "bridges", "reveal"};

const std::set<NameKind> allLayers{NameKind::tileLayer, NameKind::imageLayer, NameKind::objectLayer,
                                   NameKind::group};

/// How to guess one option: from the names that contain one of some phrases.
struct Rule {
    const char* option;
    const Phrases& phrases;
    const char* noun;
    bool isLikely = true;
};

/// Only `candidates` may be suggested. `all` are all the names that the option's globs could match, and
/// they must keep clear of `barred`.
void suggest(Suggestions& found, const Rule& rule, const Counts& candidates, const Counts& all,
             const Counts& barred = {}) {
    // More names than this follow no convention, and would take quadratic time.
    constexpr std::size_t mostNames = 500;
    Counts wanted, others;
    for (const auto& [name, count] : all)
        if (!phraseIn(name, rule.phrases) || barred.contains(name))
            others.emplace(name, count);
        else if (candidates.contains(name) && wanted.size() < mostNames)
            wanted.emplace(name, count);
    for (const std::string& glob : globsFor(wanted, rule.phrases, others))
        found.push_back({rule.option, glob, counted(countMatches(glob, all), rule.noun), rule.isLikely});
}

void suggest(Suggestions& found, const Rule& rule, const Counts& names) {
    suggest(found, rule, names, names);
}

void suggestZones(Suggestions& found, const NameCensus& census, const std::set<std::string>& wallLayers) {
    // A glob for zones must keep clear of every other layer, since a zone does not block.
    const Counts layers = census.namesOf(allLayers), shapeLayers = census.namesOf({NameKind::shapeLayer}),
                 tileLayers = census.namesOf({NameKind::tileLayer});
    const Phrases phrases = zonePhrases + placePhrases + triggerPhrases;
    Counts wanted, others;
    for (const auto& [name, count] : layers) {
        const bool isZone =
            (tileLayers.contains(name) && phraseIn(name, zonePhrases + triggerPhrases)) ||
            (shapeLayers.contains(name) && shapeLayers.at(name) == count &&
             !census.shapeClasses().contains(name) && phraseIn(name, zonePhrases + placePhrases));
        (isZone && !wallLayers.contains(name) ? wanted : others).emplace(name, count);
    }
    for (const std::string& glob : globsFor(wanted, phrases, others))
        found.push_back({"zone-layer", glob, counted(countMatches(glob, wanted), "layer")});
}

/// The names of the tile layers for which `test` holds in most maps. It gets the layer, and the tile layers
/// under and over it.
template <class Test>
Counts mostly(const ProjectFacts& maps, const Test& test) {
    Counts all, passed;
    for (const MapFacts* map : maps) {
        std::vector<const LayerFacts*> drawn;
        for (const LayerFacts& layer : map->layers)
            if (layer.placed > 0)
                drawn.push_back(&layer);
        for (std::size_t i = 0; i < drawn.size(); ++i) {
            ++all[drawn[i]->name];
            passed[drawn[i]->name] +=
                test(*drawn[i], std::span(drawn).first(i), std::span(drawn).subspan(i + 1)) ? 1 : 0;
        }
    }
    std::erase_if(all, [&](const auto& entry) { return passed[entry.first] * 2 <= entry.second; });
    return all;
}

} // namespace

Suggestions suggestHighRules(const NameCensus& census, const Counts& lowLayers) {
    Suggestions found;
    suggest(found, {"high-layer", highPhrases, "layer"}, census.namesOf({NameKind::drawnLayer}),
            census.namesOf(allLayers), lowLayers);
    suggest(found, {"high-class", highPhrases, "use"},
            census.namesOf({NameKind::layerClass, NameKind::tileClass}));
    suggest(found, {"high-property", highPhrases, "use"},
            census.namesOf({NameKind::layerFlag, NameKind::tileFlag}));
    return found;
}

Suggestions suggestLayerRules(const NameCensus& census, const ProjectFacts& maps,
                              const std::set<std::string>& wallLayers, bool hasGravity) {
    // In a platform game, "Foreground" is rather what the player stands on.
    const Counts mainLayers = mostly(maps, [&](const LayerFacts& layer, auto, auto) {
        return phraseIn(layer.name, {"foreground"}) &&
               (wallLayers.contains(layer.name) || (hasGravity && layer.isFloorOfStart));
    });
    Suggestions found = suggestHighRules(census, mainLayers);
    const Counts layers = census.namesOf(allLayers);
    const auto isHigh = [&](const LayerFacts& layer) {
        return std::any_of(found.begin(), found.end(), [&](const Suggestion& guess) {
            return guess.option == "high-layer" && matchesGlob(guess.value, layer.name);
        });
    };
    const auto isOutOfTheWay = [&](const LayerFacts* layer) {
        return layer->isHidden || wallLayers.contains(layer->name) || isHigh(*layer);
    };
    const Counts upper = mostly(maps, [&](const LayerFacts& layer, auto under, auto over) {
        const auto isBelowPlayer = [&](const LayerFacts* other) {
            return !isOutOfTheWay(other) && !phraseIn(other->name, upperPhrases) && other->fill > layer.fill;
        };
        return !under.empty() && layer.fill < 0.5 && !isOutOfTheWay(&layer) &&
               std::none_of(over.begin(), over.end(), isBelowPlayer);
    });
    Counts others = layers, wanted;
    for (const auto& [name, count] : upper)
        if (phraseIn(name, upperPhrases) && !phraseIn(name, {"terrain", "ground", "floor", "grass"}))
            wanted.insert(others.extract(name));
    for (const std::string& glob : globsFor(wanted, {}, others))
        found.push_back({"high-layer", glob, counted(countMatches(glob, wanted), "layer") + " near the top"});

    suggestZones(found, census, wallLayers);
    // The actors stand in such a layer, so all that is over it must be over them.
    const Counts topmost = mostly(maps, [&](const LayerFacts&, auto, auto over) {
        return std::all_of(over.begin(), over.end(), isOutOfTheWay);
    });
    suggest(found, {"sort-layer", sortedPhrases, "layer"}, topmost, layers);
    // Only the game knows whether it will switch them, and each costs a plane.
    suggest(found, {"separate-layer", switchedPhrases, "layer", false},
            census.namesOf({NameKind::tileLayer, NameKind::group}), layers);
    // Layers of walls that are only numbered are often floors, of which one blocks at a time.
    Counts floors = census.namesOf({NameKind::shapeLayer});
    std::erase_if(floors,
                  [](const auto& entry) { return entry.first.empty() || !nameWords(entry.first).empty(); });
    if (floors.size() > 1)
        for (const auto& [name, count] : floors)
            found.push_back({"separate-layer", name, counted(count, "layer") + " of walls", false});
    return found;
}

} // namespace cellbake
