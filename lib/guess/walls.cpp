#include "guess/walls.hpp"

#include "core/lookup.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"
#include "guess/wall_signs.hpp"
#include "scene/layer_state.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace cellbake {
namespace {

std::string listedClasses(const Counts& classes) {
    constexpr std::size_t mostListed = 8;
    std::vector<std::pair<std::string, std::size_t>> sorted(classes.begin(), classes.end());
    std::stable_sort(sorted.begin(), sorted.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < std::min(sorted.size(), mostListed); ++i)
        parts.push_back(fmt::format("{} {}", sorted[i].second, sorted[i].first));
    return fmt::format("{}{}", fmt::join(parts, ", "),
                       sorted.size() > mostListed ? fmt::format(" and {} more", sorted.size() - mostListed)
                                                  : "");
}

/// How plainly a map says what blocks.
enum class Statement {
    none,
    partial, ///< Some things block, and so may others: tiles, named shapes, or a layer such as "Ground".
    whole,   ///< It has a layer for its collision.
};

class WallGuesser {
public:
    WallGuesser(const ProjectFacts& maps, const std::map<std::string, bool>& answers) : maps_(maps) {
        std::vector<Statement> statements;
        for (const MapFacts* map : maps)
            statements.push_back(takeStatements(*map));
        findDoubts(statements);
        findContradictions();
        for (Doubt& doubt : guess_.doubts)
            if (const auto answer = answers.find(doubt.name); answer != answers.end())
                doubt.blocks = answer->second;
    }

    WallGuess guess() && {
        suggestLayers();
        for (const auto& [name, count] : tileFlags_)
            guess_.suggestions.push_back({"collision-property", name, counted(count, "tile")});
        for (const auto& [glob, count] : solids_)
            guess_.suggestions.push_back({"solid", glob, counted(count, "use")});
        for (const auto& [glob, count] : notSolids_)
            guess_.suggestions.push_back({"not-solid", glob, counted(count, "use")});
        suggestOtherShapes();
        suggestSkipping();
        return std::move(guess_);
    }

private:
    template <class Visit>
    void forEachLayer(const Visit& visit) const {
        for (const MapFacts* map : maps_)
            for (const LayerFacts& layer : map->layers)
                visit(layer);
    }

    /// Records what the map says to block.
    Statement takeStatements(const MapFacts& map) {
        const auto isForCollision = [](const LayerFacts& layer) {
            return has(layer.name, collisionWords) && !hasPurpose(layer.name) &&
                   (layer.placed > 0 || !layer.objects.empty());
        };
        const bool hasCollisionLayer = std::any_of(map.layers.begin(), map.layers.end(), isForCollision);
        Statement statement = Statement::none;
        for (const LayerFacts& layer : map.layers) {
            // Beside such a layer, tiles named "Obstacles" are rather the art of what it covers, and shapes
            // named "Bounds" may be the camera's.
            const bool isWeaklyNamed =
                layer.placed > 0 ? has(layer.name, blockingWords) : has(layer.name, wallWords + groundWords);
            if (hasCollisionLayer && isWeaklyNamed && !isForCollision(layer))
                continue;
            const bool hasShapes = countObjects(layer, std::mem_fn(&ObjectFacts::isOutline)) > 0;
            const Statement own = (hasShapes || layer.placed > 0) && !isMixed(layer)
                                      ? takeLayerStatement(layer.withGroups(), hasShapes)
                                      : Statement::none;
            if (own != Statement::none) {
                blocking_.insert(&layer);
                hasShapeLayer_ |= hasShapes;
            }
            statement = std::max(statement, own);
        }
        for (const LayerFacts& layer : map.layers)
            if (!blocking_.contains(&layer) && takeContent(layer, statement))
                statement = std::max(statement, Statement::partial);
        return statement;
    }

    /// Whether anything in it blocks. Beside a layer for collision, an object named "platform" is something
    /// else.
    bool takeContent(const LayerFacts& layer, Statement ofMap) {
        std::size_t marked = 0, shaped = 0;
        for (const TileFacts& tile : layer.tiles) {
            if (takeTileStatement(tile))
                marked += tile.placed;
            else if (tile.hasShapes)
                shaped += tile.placed;
        }
        // A game may look at the tiles of only some layers.
        if (marked + shaped > 0 && has(layer.name, highPhrases))
            ++solidOverPlayer_[withoutNumber(layer.name)];
        else if (marked + shaped > 0 && ofMap == Statement::whole)
            ++solidBesideCollision_[withoutNumber(layer.name)];
        else if (marked + shaped > 0)
            solidTiles_[withoutNumber(layer.name)] += marked + shaped;
        if (const std::size_t count = tileObjects(layer); count > 0 && saysItBlocks(layer.name)) {
            solids_[layer.name] += count;
            marked += count;
            hasSolidTileObjects_ = true;
        }
        // A game that marks its tiles has marked all that block. Shapes may have come with the art.
        if (marked > 0 || shaped * 2 > layer.placed)
            settled_.insert(&layer);
        for (const ObjectFacts& object : layer.objects)
            marked += takeObjectStatement(object, ofMap == Statement::whole) ? 1 : 0;
        // A few shapes among many tiles do not say how the game finds its walls.
        return marked > 0 || shaped * 10 > layer.placed;
    }

    Statement takeLayerStatement(const std::vector<Tags>& tags, bool hasShapes) {
        for (const Tags& one : tags) {
            for (const std::string& label : {one.name, one.className})
                if (saysItBlocks(label)) {
                    ++named_[label];
                    return has(label, collisionWords) ? Statement::whole : Statement::partial;
                }
            for (const Property& property : one.properties)
                if (const std::string setting = solidSetting(property); !setting.empty()) {
                    ++solids_[setting];
                    return Statement::whole;
                }
        }
        const std::string& name = tags.back().name;
        if (!hasShapes || !has(name, wallWords + groundWords) || hasPurpose(name))
            return Statement::none;
        ++named_[name];
        return Statement::partial;
    }

    bool takeTileStatement(const TileFacts& tile) {
        for (const Property& property : tile.properties)
            if (const std::string setting = solidSetting(property); !setting.empty()) {
                (hasTrueProperty({"*"}, {property}) ? tileFlags_[property.name] : solids_[setting]) +=
                    tile.placed;
                return true;
            }
        const bool isSolidClass =
            !tile.hasShapes && isWholly(tile.className, blockingWords + Phrases{"wall"});
        if (isSolidClass)
            solids_[tile.className] += tile.placed;
        return isSolidClass;
    }

    bool takeObjectStatement(const ObjectFacts& object, bool needsPlainFlag) {
        std::string glob = needsPlainFlag ? "" : solidLabel(object);
        for (const Property& property : object.properties)
            if (glob.empty() && object.isOutline && (!needsPlainFlag || saysItBlocks(property.name)) &&
                !has(object.name + ' ' + object.className, purposeWords))
                glob = solidSetting(property);
        if (!glob.empty())
            ++solids_[glob.find('=') == std::string::npos ? withoutNumber(glob) : glob];
        return !glob.empty();
    }

    void findDoubts(const std::vector<Statement>& statements) {
        struct Tally {
            int score = 0, layers = 0, inMapsWithoutWalls = 0;
            bool isBesideCollision = false;
            Doubt::Kind kind = Doubt::tiles;
            std::map<std::string_view, int> reasons;
        };
        std::map<std::string, Tally> tallies;
        for (std::size_t i = 0; i < maps_.size(); ++i)
            for (const LayerFacts& layer : maps_[i]->layers) {
                if (blocking_.contains(&layer) || settled_.contains(&layer) || layer.name.empty() ||
                    layer.placed + bareShapes(layer) + tileObjects(layer) == 0)
                    continue;
                Tally& tally = tallies[layer.name];
                const bool isAmbiguous = has(layer.name, blockingWords); // As "enemy collision" is.
                // A layer for collision covers the art of tile layers, but not always the objects.
                const bool isUncovered = layer.placed == 0 || looksLikeMarkers(layer);
                if (statements[i] == Statement::whole && !isAmbiguous && !isUncovered) {
                    tally.isBesideCollision = true;
                    continue;
                }
                Evidence evidence = evidenceOf(layer);
                evidence.add(hasSolidTileObjects_ && tileObjects(layer) > 0 && !hasPurpose(layer.name),
                             likelyScore, "has tile objects, of which others block");
                evidence.add(isAmbiguous, 5, "is named like collision, but may be something else");
                tally.score += evidence.score;
                ++tally.layers;
                // Plain shapes block by default. Solid tiles do not speak against that, but named walls do.
                const bool standsAlone = bareShapes(layer) == 0 ? statements[i] == Statement::none
                                                                : named_.empty() && solids_.empty();
                tally.kind = layer.placed > 0        ? Doubt::tiles
                             : bareShapes(layer) > 0 ? Doubt::shapes
                                                     : Doubt::tileObjects;
                // Most tile objects are things to pick up or to look at, so only a plain name takes them.
                const bool isTooWeak =
                    tally.kind == Doubt::tileObjects && !has(layer.name, wallWords + groundWords);
                tally.inMapsWithoutWalls += standsAlone && !isTooWeak ? 1 : 0;
                for (const std::string_view reason : evidence.reasons)
                    ++tally.reasons[reason];
            }
        const bool isMostlyStated =
            std::count(statements.begin(), statements.end(), Statement::none) * 5 < std::ssize(maps_);
        std::multimap<double, Doubt, std::greater<>> ranked;
        for (const auto& [name, tally] : tallies) {
            const double score = double(tally.score) / std::max(tally.layers, 1);
            const bool isNeeded = tally.inMapsWithoutWalls * 2 > tally.layers,
                       isLikely = score > likelyScore - 0.5;
            if (tally.isBesideCollision || (!isLikely && (score < 0.5 || isMostlyStated || !isNeeded)))
                continue;
            std::vector<std::string_view> reasons;
            for (const auto& [reason, count] : tally.reasons)
                if (count * 3 >= tally.layers)
                    reasons.push_back(reason);
            ranked.emplace(score, Doubt{tally.kind, name,
                                        fmt::format("in {}; {}", counted(std::size_t(tally.layers), "map"),
                                                    fmt::join(reasons, ", ")),
                                        isLikely && isNeeded});
        }
        constexpr std::size_t mostDoubts = 12;
        for (const auto& [score, doubt] : ranked)
            if (doubt.blocks || guess_.doubts.size() < mostDoubts)
                guess_.doubts.push_back(doubt);
    }

    /// What is taken to block may also have a sign against that.
    void findContradictions() {
        Counts passable, full;
        const BakeOptions::Names solids = keysOf(solids_);
        forEachLayer([&](const LayerFacts& layer) {
            const bool isWallLayer = blocking_.contains(&layer);
            std::size_t open = 0;
            for (const TileFacts& tile : layer.tiles)
                if (const std::string setting = isWallLayer ? openSetting(tile) : ""; !setting.empty()) {
                    notSolids_[setting] += tile.placed;
                    open += tile.placed;
                }
            if (isWallLayer && open == 0 && layer.fill > 0.9 && named_.contains(layer.name))
                ++full[layer.name];
            for (const ObjectFacts& object : layer.objects) {
                if (!object.isOutline ||
                    !(isWallLayer || isSolid(solids, object.name, object.className, object.properties)))
                    continue;
                if (const std::string setting = openSetting(object); !setting.empty())
                    ++notSolids_[setting];
                else if (const std::string label = passableLabel(object); !label.empty())
                    ++passable[label];
            }
        });
        for (const auto& [label, count] : passable)
            guess_.doubts.push_back({Doubt::things, label,
                                     counted(count, "shape") + " among the walls, named like something else",
                                     false});
        for (const auto& [name, count] : solidOverPlayer_)
            guess_.doubts.push_back(
                {Doubt::things, name, "has tiles that block, but lies over the player", false});
        for (const auto& [name, count] : solidBesideCollision_)
            guess_.doubts.push_back(
                {Doubt::things, name, "has tiles that block, beside a layer for collision", true});
        std::size_t most = 0;
        for (const auto& [name, count] : solidTiles_)
            most = std::max(most, count);
        for (const auto& [name, count] : solidTiles_)
            if (count * 4 < most && !name.empty())
                guess_.doubts.push_back(
                    {Doubt::things, name, "has a few tiles that block; a game may ignore this layer", true});
        for (const auto& [name, count] : full)
            if (count * 2 > named_[name])
                guess_.doubts.push_back(
                    {Doubt::tiles, name, "is named like collision, but covers the whole map", true});
    }

    void suggestLayers() {
        for (const Doubt& doubt : guess_.doubts)
            if (doubt.kind == Doubt::tiles && !doubt.blocks && named_.erase(doubt.name) > 0)
                std::erase_if(blocking_, [&](const LayerFacts* layer) { return layer->name == doubt.name; });
        Counts others;
        forEachLayer([&](const LayerFacts& layer) {
            for (const Tags& one : layer.withGroups())
                for (const std::string& label : {one.name, one.className})
                    if (!named_.contains(label) &&
                        (!saysItBlocks(label) || layer.placed > 0 || isMixed(layer)))
                        ++others[label];
        });
        for (const std::string& glob : globsFor(named_, blockingWords + wallWords + groundWords, others))
            guess_.suggestions.push_back(
                {"collision-layer", glob, counted(countMatches(glob, named_), "layer")});
        for (const Doubt& doubt : guess_.doubts) {
            const auto suggest = [&](const char* option, bool isSet) {
                guess_.suggestions.push_back({option, doubt.name, "unsure: " + doubt.evidence, isSet, true});
            };
            if (doubt.kind == Doubt::things) {
                suggest("not-solid", !doubt.blocks);
            } else if (doubt.kind == Doubt::tileObjects) {
                suggest("solid", doubt.blocks);
            } else if (doubt.kind == Doubt::shapes && doubt.blocks && !hasShapeLayer_) {
                // Unnamed shapes block by default, which spares the named ones beside them.
                blockingByDefault_.insert(doubt.name);
            } else if (!named_.contains(doubt.name)) {
                suggest("collision-layer", doubt.blocks);
            }
        }
        forEachLayer([&](const LayerFacts& layer) {
            const auto isChosen = [&](const Doubt& doubt) {
                return doubt.blocks && doubt.name == layer.name && doubt.kind <= Doubt::shapes;
            };
            if (!blockingByDefault_.contains(layer.name) &&
                std::any_of(guess_.doubts.begin(), guess_.doubts.end(), isChosen))
                blocking_.insert(&layer);
            if (blocking_.contains(&layer))
                guess_.wallLayers.insert(layer.name);
        });
    }

    /// Keeps the unnamed shapes that are no walls from blocking.
    void suggestOtherShapes() {
        const bool hasOnlyWallLayers = !blocking_.empty() && blockingByDefault_.empty();
        Counts entityLayers, wallClasses, otherClasses;
        forEachLayer([&](const LayerFacts& layer) {
            const bool isWallLayer = blocking_.contains(&layer);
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
                if (layer.placed == 0 || !blocking_.contains(&layer))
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
    WallGuess guess_;
    Counts named_; ///< The names and classes of the layers that block for sure.
    Counts solids_, notSolids_, tileFlags_;
    Counts solidTiles_;                             ///< By layer, for those that the next two do not have.
    Counts solidOverPlayer_, solidBesideCollision_; ///< Layers with tiles that block by themselves.
    bool hasSolidTileObjects_ = false;              ///< By the name of their layer.
    std::set<const LayerFacts*> blocking_, settled_;
    std::set<std::string> blockingByDefault_;
    bool hasShapeLayer_ = false; ///< Among `blocking_`.
};

} // namespace

WallGuess guessWalls(const ProjectFacts& maps, const std::map<std::string, bool>& answers) {
    return WallGuesser(maps, answers).guess();
}

} // namespace cellbake
