#include "guess/walls.hpp"

#include "core/lookup.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"
#include "guess/phrases.hpp"
#include "scene/layer_state.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace cellbake {
namespace {

/// With the stems of other languages.
const Phrases collisionWords{"collisions", "collision", "colliders", "collider", "collid*",
                             "colli*",     "colis*",    "kolli*",    "koliz*",   "коллиз*",
                             "碰撞*",      "当たり*",   "hitbox*"};
const Phrases blockingWords =
    collisionWords + Phrases{"blocking", "blocked", "blocker*",    "solid",   "solids",
                             "obstac*",  "impass*", "unwalkable",  "no walk", "nowalk",
                             "barrier*", "physics", "non walkable"};
/// Shapes are drawn to block. Tiles of such a name are often just art.
const Phrases wallWords{"walls", "wall", "platforms", "platform", "blocks", "block", "boundar*"};
const Phrases groundWords{"ground", "grounds", "floor",   "floors", "terrain", "ceiling",
                          "slope*", "ledge*",  "one way", "oneway", "border*", "bounds"};
const Phrases mainLayerWords{"^ground$", "terrain", "^tiles$",     "^main$",
                             "^level$",  "^world$", "^foreground$"};
const Phrases bulkyWords{"tree*",  "rock*",  "water",     "fence*",    "building*",
                         "house*", "cliff*", "mountain*", "furniture", "object*"};
const Phrases backgroundWords{"background", "backdrop", "bg", "back", "sky", "deco*", "shadow*", "parallax"};
/// What shapes are for when they are no walls, even beside one of the words above.
const Phrases purposeWords{
    "trigger*",  "sensor*", "zone*",     "area*",   "region*",     "event*",      "spawn*",
    "start",     "player*", "enem*",     "npc*",    "mob*",        "monster*",    "camera*",
    "light*",    "path*",   "waypoint*", "patrol*", "door*",       "portal*",     "warp*",
    "teleport*", "exit*",   "entrance*", "goal",    "checkpoint*", "transition*", "coin*",
    "item*",     "pickup*", "collect*",  "chest*",  "ladder*",     "spike*",      "hazard*",
    "damage",    "death",   "kill*",     "sound*",  "music",       "dialog*",     "interact*",
    "moving",    "break*",  "falling",   "switch*", "encounter*",  "location*",   "bounding"};

bool has(const std::string& name, const Phrases& phrases) {
    return phraseIn(name, phrases).has_value();
}

bool hasPurpose(const std::string& name) {
    // "player collision" is what stops the player.
    return has(name, purposeWords) && phraseIn(name, purposeWords) != "player*";
}

bool saysItBlocks(const std::string& name) {
    return has(name, blockingWords) && !hasPurpose(name);
}

/// The value of --solid for a property that says "this blocks", such as `walkable=false`. Empty for any
/// other.
std::string solidSetting(const Property& property) {
    static const Phrases open{"^walkable$", "^passable$", "^is walkable$", "^can walk$"},
        kind{"^type$", "^kind$"}, wall{"^wall$", "^is wall$", "^block$", "^blocks$"};
    const std::string value = folded(property.value);
    const bool namesBlocking =
        (saysItBlocks(property.name) && nameWords(property.name).size() < 14) || has(property.name, wall);
    const bool isSolid =
        (namesBlocking && (value.empty() || value == "true" || value == "1" || value == "yes")) ||
        (has(property.name, open) && (value == "false" || value == "0")) ||
        (has(property.name, kind) && (saysItBlocks(value) || has(value, wall)));
    return isSolid && property.isScalar() ? property.name + '=' + property.value : "";
}

bool isWholly(const std::string& name, const Phrases& phrases) {
    const std::string words = nameWords(name);
    return words.find(' ') == std::string::npos && has(words, phrases);
}

template <class Test>
std::size_t countObjects(const LayerFacts& layer, const Test& test) {
    return std::size_t(std::count_if(layer.objects.begin(), layer.objects.end(), test));
}

std::size_t bareShapes(const LayerFacts& layer) {
    return countObjects(layer,
                        [](const ObjectFacts& one) { return one.isUnnamedShape() && one.className.empty(); });
}

/// The name or class by which an object says that it blocks, or nothing.
std::string solidLabel(const ObjectFacts& object) {
    const bool isTile = object.shape == tiled::Shape::tile;
    if (!object.isOutline && !isTile)
        return "";
    // A line that is named "platform" is more often the track of one, and a tile so named is its picture.
    const bool isArea = !isTile && object.shape != tiled::Shape::polyline;
    for (const std::string& label : {object.className, object.name})
        if (isWholly(label, blockingWords) || (isArea && isWholly(label, wallWords + groundWords)))
            return label;
    return "";
}

/// Its walls are told by their own names from the other things beside them.
bool isMixed(const LayerFacts& layer) {
    return bareShapes(layer) == 0 &&
           countObjects(layer, [](const ObjectFacts& one) { return !solidLabel(one).empty(); }) > 0 &&
           countObjects(layer, [](const ObjectFacts& one) {
               return one.isOutline && has(one.name, purposeWords);
           }) > 0;
}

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

/// What speaks for a layer in one map.
struct Evidence {
    int score = 0;
    std::vector<std::string_view> reasons;

    void add(bool applies, int weight, std::string_view reason) {
        score += applies ? weight : 0;
        if (applies && weight > 0)
            reasons.push_back(reason);
    }
};
constexpr int likelyScore = 3;

Evidence evidenceOfTiles(const LayerFacts& layer) {
    Evidence evidence;
    if (layer.isUnderStart || layer.fill > 0.9)
        return evidence;
    const bool isFlat = layer.tiles.size() <= 2, isUnseen = layer.isHidden || layer.isTranslucent;
    evidence.add(has(layer.name, wallWords), 3, "is named like walls");
    evidence.add(has(layer.name, mainLayerWords) && layer.fill < 0.7, 2,
                 "is named like ground, but has gaps");
    evidence.add(has(layer.name, bulkyWords), 1, "is named like things in the way");
    evidence.add(layer.rimFill >= 0.6 && layer.fill < layer.rimFill * 0.8, 2, "rings the map");
    evidence.add(layer.isFloorOfStart, 1, "has a tile just below the start");
    evidence.add(isUnseen && layer.tiles.size() <= 4, 2, "is hidden or translucent");
    evidence.add(isFlat && evidence.score > 0, 1, "is drawn in one flat tile");
    evidence.add(has(layer.name, backgroundWords + purposeWords), -2, "");
    return evidence;
}

Evidence evidenceOfShapes(const LayerFacts& layer) {
    const std::size_t plain = countObjects(layer, [](const ObjectFacts& one) {
        return one.isUnnamedShape() && one.className.empty() && one.properties.empty();
    });
    Evidence evidence;
    evidence.add(plain * 2 > bareShapes(layer) && !has(layer.name, purposeWords), likelyScore,
                 "has shapes with no name, class or property");
    return evidence;
}

class WallGuesser {
public:
    WallGuesser(const ProjectFacts& maps, const std::map<std::string, bool>& answers) : maps_(maps) {
        std::vector<Statement> statements;
        for (const MapFacts* map : maps)
            statements.push_back(takeStatements(*map));
        findDoubts(statements);
        for (Doubt& doubt : guess_.doubts)
            if (const auto answer = answers.find(doubt.layer); answer != answers.end())
                doubt.blocks = answer->second;
    }

    WallGuess guess() && {
        suggestLayers();
        for (const auto& [name, count] : tileFlags_)
            guess_.suggestions.push_back({"collision-property", name, counted(count, "tile")});
        for (const auto& [glob, count] : solids_)
            guess_.suggestions.push_back({"solid", glob, counted(count, "use")});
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
            // Beside such a layer, tiles that are named "Obstacles" are rather the art of what it covers.
            if (hasCollisionLayer && layer.placed > 0 && has(layer.name, blockingWords) &&
                !isForCollision(layer))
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
            marked += takeTileStatement(tile) ? tile.placed : 0;
            shaped += tile.hasShapes ? tile.placed : 0;
        }
        // A game that marks its tiles has marked all that block. Shapes may have come with the art.
        if (marked > 0 || shaped * 2 > layer.placed)
            settled_.insert(&layer);
        for (const ObjectFacts& object : layer.objects)
            marked += ofMap != Statement::whole && takeObjectStatement(object) ? 1 : 0;
        return marked + shaped > 0;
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
        const bool isSolidClass = !tile.hasShapes && isWholly(tile.className, blockingWords + wallWords);
        if (isSolidClass)
            solids_[tile.className] += tile.placed;
        return isSolidClass;
    }

    bool takeObjectStatement(const ObjectFacts& object) {
        std::string glob = solidLabel(object);
        for (const Property& property : object.properties)
            if (glob.empty() && object.isOutline && !has(object.name + ' ' + object.className, purposeWords))
                glob = solidSetting(property);
        if (!glob.empty())
            ++solids_[glob.find('=') == std::string::npos ? withoutNumber(glob) : glob];
        return !glob.empty();
    }

    void findDoubts(const std::vector<Statement>& statements) {
        struct Tally {
            int score = 0, layers = 0, inMapsWithoutWalls = 0;
            bool isBesideCollision = false;
            std::map<std::string_view, int> reasons;
        };
        std::map<std::string, Tally> tallies;
        for (std::size_t i = 0; i < maps_.size(); ++i)
            for (const LayerFacts& layer : maps_[i]->layers) {
                if (blocking_.contains(&layer) || settled_.contains(&layer) || layer.name.empty() ||
                    (layer.placed == 0 && bareShapes(layer) == 0))
                    continue;
                Tally& tally = tallies[layer.name];
                const bool isAmbiguous = has(layer.name, blockingWords); // As "enemy collision" is.
                if (statements[i] == Statement::whole && !isAmbiguous) {
                    tally.isBesideCollision = true;
                    continue;
                }
                Evidence evidence = layer.placed > 0 ? evidenceOfTiles(layer) : evidenceOfShapes(layer);
                evidence.add(isAmbiguous, 5, "is named like collision, but may be something else");
                tally.score += evidence.score;
                ++tally.layers;
                // Plain shapes block by default. Solid tiles do not speak against that, but named walls do.
                const bool standsAlone =
                    layer.placed > 0 ? statements[i] == Statement::none : named_.empty() && solids_.empty();
                tally.inMapsWithoutWalls += standsAlone ? 1 : 0;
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
            ranked.emplace(score, Doubt{name,
                                        fmt::format("in {}; {}", counted(std::size_t(tally.layers), "map"),
                                                    fmt::join(reasons, ", ")),
                                        isLikely && isNeeded});
        }
        constexpr std::size_t mostDoubts = 12;
        for (const auto& [score, doubt] : ranked)
            if (doubt.blocks || guess_.doubts.size() < mostDoubts)
                guess_.doubts.push_back(doubt);
    }

    void suggestLayers() {
        Counts others, tileLayers;
        forEachLayer([&](const LayerFacts& layer) {
            tileLayers[layer.name] += layer.placed;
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
            // Unnamed shapes block by default, which spares the named ones beside them.
            if (doubt.blocks && tileLayers[doubt.layer] == 0 && !hasShapeLayer_)
                blockingByDefault_.insert(doubt.layer);
            else if (doubt.blocks || tileLayers[doubt.layer] > 0 || hasShapeLayer_)
                guess_.suggestions.push_back(
                    {"collision-layer", doubt.layer, "unsure: " + doubt.evidence, doubt.blocks});
        }
        forEachLayer([&](const LayerFacts& layer) {
            const auto isChosen = [&](const Doubt& doubt) {
                return doubt.blocks && doubt.layer == layer.name;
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
                    !hasPurpose(className) &&
                    (isWallLayer || has(className, blockingWords + wallWords + groundWords + bulkyWords));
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
                const bool looksLikeMarkers =
                    has(layer.name, collisionWords)
                        ? isUnseen || (layer.hasOwnTilesets && layer.tiles.size() <= 24) ||
                              (&layer == &*top && isFew) || layer.fill > 0.95
                        : isFew && (isUnseen ||
                                    (layer.hasOwnTilesets && &layer == &*top && saysItBlocks(layer.name)));
                ++layers[layer.name];
                likeMarkers[layer.name] += looksLikeMarkers ? 1 : 0;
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
    Counts solids_, tileFlags_;
    std::set<const LayerFacts*> blocking_, settled_;
    std::set<std::string> blockingByDefault_;
    bool hasShapeLayer_ = false; ///< Among `blocking_`.
};

} // namespace

WallGuess guessWalls(const ProjectFacts& maps, const std::map<std::string, bool>& answers) {
    return WallGuesser(maps, answers).guess();
}

} // namespace cellbake
