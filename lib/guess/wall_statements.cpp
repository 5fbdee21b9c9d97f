#include "guess/wall_statements.hpp"

#include "core/lookup.hpp"
#include "guess/wall_signs.hpp"
#include "scene/layer_state.hpp"

#include <algorithm>

namespace cellbake {
namespace {

class StatementReader {
public:
    explicit StatementReader(const CodeWalls& code) : code_(code) {}

    WallStatements read(const ProjectFacts& maps) && {
        stated_.isByCode = !code_.walls.empty();
        forEachLayer(maps, [&](const LayerFacts& layer) {
            if (hasNamedWallsAmongThings(layer))
                stated_.mixed.insert(layer.name);
        });
        for (const MapFacts* map : maps)
            stated_.ofMaps.push_back(takeStatements(*map));
        const BakeOptions::Names solids = keysOf(stated_.solids);
        forEachLayer(maps, [&](const LayerFacts& layer) {
            if (!isDecided(layer))
                takeExceptions(layer, solids);
        });
        return std::move(stated_);
    }

private:
    bool isDecided(const LayerFacts& layer) const {
        return layer.placed > 0 && code_.decided.contains(layer.name);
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
            if (isDecided(layer)) {
                (code_.whole.contains(layer.name) ? stated_.blocking : stated_.settled).insert(&layer);
                statement = code_.walls.contains(layer.name) ? Statement::whole : statement;
                continue;
            }
            // Beside such a layer, tiles named "Obstacles" are rather the art of what it covers, and shapes
            // named "Bounds" may be the camera's.
            const bool isWeaklyNamed =
                layer.placed > 0 ? has(layer.name, blockingWords) : has(layer.name, wallWords + groundWords);
            if (hasCollisionLayer && isWeaklyNamed && !isForCollision(layer))
                continue;
            const bool hasShapes = countObjects(layer, std::mem_fn(&ObjectFacts::isOutline)) > 0;
            const Statement own = (hasShapes || layer.placed > 0) && !stated_.isMixed(layer)
                                      ? takeLayerStatement(layer, hasShapes)
                                      : Statement::none;
            if (own != Statement::none) {
                stated_.blocking.insert(&layer);
                stated_.hasShapeLayer |= hasShapes;
            }
            statement = std::max(statement, own);
        }
        for (const LayerFacts& layer : map.layers)
            if (!stated_.blocking.contains(&layer) && !isDecided(layer) && takeContent(layer, statement))
                statement = std::max(statement, Statement::partial);
        return statement;
    }

    /// Whether anything in it blocks. Beside a layer for collision, an object named "platform" is something
    /// else.
    bool takeContent(const LayerFacts& layer, Statement ofMap) {
        std::size_t marked = 0, shaped = 0;
        for (const TileFacts& tile : layer.tiles) {
            if (takeTileStatement(layer, tile))
                marked += tile.placed;
            else if (tile.hasShapes)
                shaped += tile.placed;
        }
        // A game may look at the tiles of only some layers.
        if (marked + shaped > 0 && has(layer.name, highPhrases))
            ++stated_.solidOverPlayer[withoutNumber(layer.name)];
        else if (marked + shaped > 0 && ofMap == Statement::whole)
            ++stated_.solidBesideCollision[withoutNumber(layer.name)];
        else if (marked + shaped > 0)
            stated_.solidTiles[withoutNumber(layer.name)] += marked + shaped;
        if (const std::size_t count = tileObjects(layer); count > 0 && saysItBlocks(layer.name)) {
            stated_.solids[layer.name] += count;
            marked += count;
            stated_.hasSolidTileObjects = true;
        }
        // A game that marks its tiles has marked all that block. Shapes may have come with the art.
        if (marked > 0 || shaped * 2 > layer.placed)
            stated_.settled.insert(&layer);
        for (const ObjectFacts& object : layer.objects)
            marked += takeObjectStatement(object, ofMap == Statement::whole) ? 1 : 0;
        // A few shapes among many tiles do not say how the game finds its walls.
        return marked > 0 || shaped * 10 > layer.placed;
    }

    Statement takeLayerStatement(const LayerFacts& layer, bool hasShapes) {
        const std::vector<Tags> tags = layer.withGroups();
        for (const Tags& one : tags) {
            for (const std::string& label : {one.name, one.className})
                if (saysItBlocks(label) && !isPartlyFlagged(layer)) {
                    ++stated_.named[label];
                    return has(label, collisionWords) ? Statement::whole : Statement::partial;
                }
            for (const Property& property : one.properties)
                if (const std::string setting = solidSetting(property); !setting.empty()) {
                    ++stated_.solids[setting];
                    if (layer.placed > 0 && hasPurpose(layer.name))
                        ++stated_.passable[layer.name];
                    return Statement::whole;
                }
        }
        const std::string& name = layer.name;
        if (!hasShapes || !has(name, wallWords + groundWords) || hasPurpose(name))
            return Statement::none;
        ++stated_.named[name];
        return Statement::partial;
    }

    bool takeTileStatement(const LayerFacts& layer, const TileFacts& tile) {
        for (const Property& property : tile.properties)
            if (const std::string setting = solidSetting(property); !setting.empty()) {
                (hasTrueProperty({"*"}, {property}) ? stated_.tileFlags[property.name]
                                                    : stated_.solids[setting]) += tile.placed;
                if (!has(setting, blockingWords + Phrases{"walk*", "passable"}) || saysItBlocks(layer.name))
                    ++stated_.weakFlags[withoutNumber(layer.name)];
                return true;
            }
        const bool isSolidClass =
            !tile.hasShapes && isWholly(tile.className, blockingWords + Phrases{"wall"});
        if (isSolidClass)
            stated_.solids[tile.className] += tile.placed;
        return isSolidClass;
    }

    bool takeObjectStatement(const ObjectFacts& object, bool needsPlainFlag) {
        std::string glob = needsPlainFlag ? "" : solidLabel(object);
        for (const Property& property : object.properties)
            if (glob.empty() && (object.isOutline || property.value == "static") &&
                (!needsPlainFlag || saysItBlocks(property.name)) &&
                !has(object.name + ' ' + object.className, purposeWords))
                glob = solidSetting(property);
        if (!glob.empty())
            ++stated_.solids[glob.find('=') == std::string::npos ? withoutNumber(glob) : glob];
        return !glob.empty();
    }

    /// What is taken to block may also have a sign against that.
    void takeExceptions(const LayerFacts& layer, const BakeOptions::Names& solids) {
        const bool isWallLayer = stated_.blocking.contains(&layer);
        std::size_t open = 0;
        for (const TileFacts& tile : layer.tiles)
            if (const std::string setting = isWallLayer ? openSetting(tile) : ""; !setting.empty()) {
                stated_.notSolids[setting] += tile.placed;
                open += tile.placed;
            } else if (const std::string label = isWallLayer ? passableLabel(tile) : ""; !label.empty()) {
                stated_.passable[label] += tile.placed;
            }
        if (isWallLayer && open == 0 && layer.fill > 0.9 && stated_.named.contains(layer.name))
            ++stated_.full[layer.name];
        for (const ObjectFacts& object : layer.objects) {
            if (!object.isOutline ||
                !(isWallLayer || isSolid(solids, object.name, object.className, object.properties)))
                continue;
            if (const std::string setting = openSetting(object); !setting.empty())
                ++stated_.notSolids[setting];
            else if (const std::string label = passableLabel(object); !label.empty())
                ++stated_.passable[label];
        }
    }

    const CodeWalls& code_;
    WallStatements stated_;
};

} // namespace

bool WallStatements::isMixed(const LayerFacts& layer) const {
    return mixed.contains(layer.name) && layer.placed + bareShapes(layer) == 0;
}

WallStatements readStatements(const ProjectFacts& maps, const CodeWalls& code) {
    return StatementReader(code).read(maps);
}

} // namespace cellbake
