// What can be seen in a map without any option and without its art. `init` guesses from this.
#pragma once

#include "guess/name_census.hpp"

namespace cellbake {

using Counts = NameCensus::Counts;

/// What a layer, a group, a tile or an object says about itself.
struct Tags {
    std::string name, className;
    Properties properties;
};

struct ObjectFacts : Tags {
    int id;
    tiled::Shape shape;
    bool isOutline; ///< It could block.

    /// It blocks unless an option says otherwise.
    bool isUnnamedShape() const { return isOutline && name.empty(); }
};

/// One tile of a tileset, as far as a layer has it.
struct TileFacts : Tags {
    std::size_t placed;
    bool hasShapes;
    std::string tileset;
    int id;                         ///< In the tileset.
    std::int64_t gid, nextFirstGid; ///< The second is 0 in the last tileset of its map.
    std::size_t onRim = 0;          ///< Of `placed`, at the map's edge.
};

struct LayerFacts : Tags {
    tiled::LayerKind kind = tiled::LayerKind::tiles;
    std::vector<Tags> groups{}; ///< The outermost first.
    bool isHidden = false, isTranslucent = false, hasImage = false;
    std::vector<ObjectFacts> objects{};

    std::vector<TileFacts> tiles{}; ///< Each different one once.
    std::size_t placed = 0;
    double fill = 0,
           rimFill = 0; ///< The shares of the map's places, and of those at its edge, that have a tile.
    bool hasOwnTilesets = false; ///< No other tile layer of the map uses them.
    bool isUnderStart = false;
    bool isFloorOfStart = false; ///< It has a tile just below the start, as in a platform game.

    std::vector<Tags> withGroups() const {
        std::vector<Tags> tags = groups;
        tags.push_back(*this);
        return tags;
    }
    bool isPicture() const { return !isHidden && (placed > 0 || hasImage); }
};

struct MapFacts {
    explicit MapFacts(const tiled::Map& map);

    Path path;
    Size size;                      ///< In tiles.
    std::vector<LayerFacts> layers; ///< In draw order, without the groups.
};

using ProjectFacts = std::vector<const MapFacts*>;

template <class Visit>
void forEachLayer(const ProjectFacts& maps, const Visit& visit) {
    for (const MapFacts* map : maps)
        for (const LayerFacts& layer : map->layers)
            visit(layer);
}

} // namespace cellbake
