#include "guess/walls.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "guess/wall_signs.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake {
namespace {

std::string listedClasses(const Counts& classes) {
    constexpr std::size_t mostListed = 8;
    std::vector<std::pair<std::string, std::size_t>> sorted(classes.begin(), classes.end());
    std::stable_sort(sorted.begin(), sorted.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    std::vector<std::string> parts;
    parts.reserve(sorted.size());
    for (const auto& [name, count] : sorted)
        parts.push_back(fmt::format("{} {}", count, name));
    return shortList(parts, mostListed);
}

/// A game's own tests of tile ids are weaker than Phaser's calls, and count only where nothing else tells.
CodeWalls wallsByCode(const ProjectFacts& maps, const GameCode& code, const Answers& answers) {
    CodeWalls walls = wallsByRules(maps, code.phaser, true, answers);
    if (!walls.decided.empty())
        return walls;
    CodeWalls own = wallsByRules(maps, code.ownTests, false, answers);
    if (own.decided.empty())
        return walls;
    const WallStatements stated = readStatements(maps, {});
    const auto isInCode = [&](const Doubt& doubt) {
        return doubt.blocks && !own.walls.contains(doubt.name) &&
               (code.collisionUse(doubt.name) || (code.quotes(doubt.name) && has(doubt.name, wallWords)));
    };
    if (std::ranges::count(stated.ofMaps, Statement::none) * 2 > std::ssize(maps) &&
        std::ranges::none_of(findDoubts(maps, stated, code), isInCode))
        return own;
    if (own.walls != own.whole)
        walls.cautions.push_back("the code may pick tiles by id in " + code.ownTests.rules.front().place);
    return walls;
}

/// A layer for collision that covers the map has a tile that means "free": the one that lies furthest within.
/// Gives the others, as values of --solid-tile.
std::vector<std::string> markersThatBlock(const ProjectFacts& maps, const std::string& name) {
    using Marker = std::pair<std::string, int>; // By tileset and id.
    std::map<Marker, double> inwardness;
    forEachLayer(maps, [&](const LayerFacts& layer) {
        double rim = 0;
        for (const TileFacts& tile : layer.tiles)
            rim += double(tile.onRim);
        for (const TileFacts& tile :
             layer.name == name ? std::span(layer.tiles) : std::span<const TileFacts>())
            inwardness[{tile.tileset, tile.id}] +=
                double(tile.placed) / double(layer.placed) - double(tile.onRim) / std::max(rim, 1.0);
    });
    constexpr std::size_t mostMarkers = 8;
    if (inwardness.size() < 2 || inwardness.size() > mostMarkers)
        return {};
    inwardness.erase(std::ranges::max_element(inwardness, {}, &decltype(inwardness)::value_type::second));
    std::map<std::string, IdRanges> byTileset;
    for (const auto& [marker, score] : inwardness)
        byTileset[marker.first].push_back({marker.second, marker.second});
    std::vector<std::string> values;
    values.reserve(byTileset.size());
    for (const auto& [tileset, ids] : byTileset)
        values.push_back(TileChoice{fmt::format("{}/{}", name, tileset), ids}.text());
    return values;
}

class WallGuesser {
public:
    WallGuesser(const ProjectFacts& maps, const GameCode& code, const Answers& answers)
        : maps_(maps), code_(code), byCode_(wallsByCode(maps, code, answers)),
          stated_(readStatements(maps, byCode_)) {
        guess_.suggestions = byCode_.suggestions;
        guess_.cautions = byCode_.cautions;
        guess_.wallLayers = byCode_.walls;
        guess_.doubts = findDoubts(maps, stated_, code);
        for (Doubt& doubt : guess_.doubts)
            if (const auto answer = answers.find(doubt.name); answer != answers.end())
                doubt.blocks = answer->second;
    }

    WallGuess guess() && {
        suggestLayers();
        for (const auto& [name, count] : stated_.tileFlags)
            guess_.suggestions.push_back({"collision-property", name, counted(count, "tile")});
        for (const auto& [glob, count] : stated_.solids)
            guess_.suggestions.push_back({"solid", glob, counted(count, "use")});
        for (const auto& [glob, count] : stated_.notSolids)
            guess_.suggestions.push_back({"not-solid", glob, counted(count, "use")});
        checkAgainstCode();
        guess_.doubts.insert(guess_.doubts.begin(), byCode_.doubts.begin(), byCode_.doubts.end());
        suggestOtherShapes();
        suggestSkipping();
        return std::move(guess_);
    }

private:
    void suggestLayers() {
        for (const Doubt& doubt : guess_.doubts)
            if (doubt.kind <= Doubt::shapes && !doubt.blocks && stated_.named.erase(doubt.name) > 0)
                std::erase_if(stated_.blocking,
                              [&](const LayerFacts* layer) { return layer->name == doubt.name; });
        suggestMarkers();
        Counts others;
        forEachLayer(maps_, [&](const LayerFacts& layer) {
            for (const Tags& one : layer.withGroups())
                for (const std::string& label : {one.name, one.className})
                    if (!stated_.named.contains(label) &&
                        (!saysItBlocks(label) || layer.placed > 0 || stated_.isMixed(layer)))
                        ++others[label];
        });
        for (const std::string& glob :
             globsFor(stated_.named, blockingWords + wallWords + groundWords, others))
            guess_.suggestions.push_back(
                {"collision-layer", glob, counted(countMatches(glob, stated_.named), "layer")});
        for (const Doubt& doubt : guess_.doubts) {
            const auto suggest = [&](const char* option, bool isSet) {
                guess_.suggestions.push_back({option, doubt.name, "unsure: " + doubt.evidence, isSet, true});
            };
            if (doubt.kind == Doubt::things) {
                suggest("not-solid", !doubt.blocks);
            } else if (doubt.kind == Doubt::tileObjects) {
                suggest("solid", doubt.blocks);
            } else if (doubt.kind == Doubt::shapes && doubt.blocks && !stated_.hasShapeLayer) {
                // Unnamed shapes block by default, which spares the named ones beside them.
                blockingByDefault_.insert(doubt.name);
            } else if (!stated_.named.contains(doubt.name) && !byMarkers_.contains(doubt.name)) {
                suggest("collision-layer", doubt.blocks);
            }
        }
        forEachLayer(maps_, [&](const LayerFacts& layer) {
            const auto isChosen = [&](const Doubt& doubt) {
                return doubt.blocks && doubt.name == layer.name && doubt.kind <= Doubt::shapes;
            };
            if (!blockingByDefault_.contains(layer.name) &&
                std::any_of(guess_.doubts.begin(), guess_.doubts.end(), isChosen))
                stated_.blocking.insert(&layer);
            if (stated_.blocking.contains(&layer))
                guess_.wallLayers.insert(layer.name);
        });
    }

    void suggestMarkers() {
        for (const auto& [name, count] : stated_.full) {
            if (!stated_.named.contains(name) || count * 2 <= stated_.named.at(name))
                continue;
            for (const std::string& value : markersThatBlock(maps_, name)) {
                guess_.suggestions.push_back(
                    {"solid-tile", value, "unsure: all markers but the innermost", true, true});
                byMarkers_.insert(name);
                stated_.named.erase(name);
            }
        }
    }

    /// A name in a map shows only what its designer had in mind. Where there is code, that must know it too.
    void checkAgainstCode() {
        if (code_.quoted.empty())
            return;
        std::set<std::string> unknown;
        for (const Suggestion& guess : std::span(guess_.suggestions).subspan(byCode_.suggestions.size())) {
            const std::string glob = guess.value.substr(0, guess.value.find('='));
            // STI, the usual loader for LÖVE, reads this one by itself.
            const bool isKnown = glob == "collidable" || code_.quotesMatch(glob) ||
                                 std::ranges::any_of(code_.members, [&](const std::string& word) {
                                     return matchesGlob(glob, word);
                                 });
            if (!guess.isDoubt && guess.option != "not-solid" && !isKnown)
                unknown.insert('"' + glob + '"');
        }
        if (!unknown.empty())
            guess_.cautions.push_back(fmt::format("the code never names {}", joinedWith(unknown, ", ")));
    }

    /// Keeps the unnamed shapes that are no walls from blocking.
    void suggestOtherShapes() {
        const bool hasOnlyWallLayers =
            (stated_.isByCode || !stated_.blocking.empty()) && blockingByDefault_.empty();
        Counts entityLayers, wallClasses, otherClasses;
        forEachLayer(maps_, [&](const LayerFacts& layer) {
            const bool isWallLayer = stated_.blocking.contains(&layer);
            if (!isWallLayer && !blockingByDefault_.contains(layer.name) && bareShapes(layer) > 0)
                entityLayers[layer.name] += bareShapes(layer);
            for (const ObjectFacts& object : layer.objects) {
                const std::string& className =
                    object.className.empty() && !isWallLayer ? layer.className : object.className;
                if (!object.isUnnamedShape() || className.empty() || (hasOnlyWallLayers && !isWallLayer))
                    continue;
                const bool isWall =
                    isWallLayer || (!hasPurpose(className) &&
                                    has(className, blockingWords + wallWords + groundWords + bulkyWords));
                ++(isWall ? wallClasses : otherClasses)[className];
            }
        });
        auto& found = guess_.suggestions;
        if (hasOnlyWallLayers)
            found.push_back({"entity-layer", "*", "the walls have layers of their own"});
        else
            for (const auto& [name, count] : entityLayers)
                found.push_back({"entity-layer", name, counted(count, "unnamed shape")});
        if (otherClasses.empty() && !wallClasses.empty())
            found.push_back({"collision-class", "*", "walls: " + listedClasses(wallClasses)});
        if (otherClasses.empty())
            return;
        for (const auto& [className, count] : wallClasses)
            found.push_back({"collision-class", className, counted(count, "shape")});
        found.push_back({"collision-class", "", "entities: " + listedClasses(otherClasses)});
    }

    /// Tiles that only mark the walls are not drawn. A layer named "Collision" may just as well hold the
    /// trees.
    void suggestSkipping() {
        Counts layers, likeMarkers;
        for (const MapFacts* map : maps_) {
            const auto top = std::find_if(map->layers.rbegin(), map->layers.rend(),
                                          [](const LayerFacts& layer) { return layer.placed > 0; });
            for (const LayerFacts& layer : map->layers) {
                if (layer.placed == 0 || !stated_.blocking.contains(&layer))
                    continue;
                const bool isFew = layer.tiles.size() <= 4, isUnseen = layer.isHidden || layer.isTranslucent;
                const bool isMarkers = has(layer.name, collisionWords)
                                           ? isUnseen || (layer.hasOwnTilesets && layer.tiles.size() <= 24) ||
                                                 (&layer == &*top && isFew) || layer.fill > 0.95
                                           : isFew && (isUnseen || (layer.hasOwnTilesets && &layer == &*top &&
                                                                    saysItBlocks(layer.name)));
                ++layers[layer.name];
                likeMarkers[layer.name] += isMarkers ? 1 : 0;
            }
        }
        std::erase_if(layers, [&](const auto& layer) { return likeMarkers[layer.first] * 2 < layer.second; });
        for (const MapFacts* map : maps_) {
            std::set<bool> isMarker;
            for (const LayerFacts& layer : map->layers)
                if (layer.isPicture())
                    isMarker.insert(layers.contains(layer.name));
            if (isMarker == std::set{true})
                guess_.mapsDrawnByMarkers.push_back(map->path);
        }
        if (guess_.mapsDrawnByMarkers.size() == maps_.size()) {
            guess_.mapsDrawnByMarkers.clear();
            return;
        }
        for (const auto& [name, count] : layers)
            guess_.suggestions.push_back({"skip-layer", name, counted(count, "layer") + " of markers"});
    }

    const ProjectFacts& maps_;
    const GameCode& code_;
    const CodeWalls byCode_;
    WallStatements stated_;
    WallGuess guess_;
    std::set<std::string> blockingByDefault_, byMarkers_;
};

} // namespace

WallGuess guessWalls(const ProjectFacts& maps, const GameCode& code, const Answers& answers) {
    return WallGuesser(maps, code, answers).guess();
}

} // namespace cellbake
