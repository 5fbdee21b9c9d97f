// Makes cells of the tiles of live layers, so that a game draws them and collides with them as with any
// other.
#pragma once

#include "loader/live_layers.hpp"
#include "loader/wall_joiner.hpp"

namespace cellbake::loader {

class LiveCells {
public:
    LiveCells(const BakedMap& map, LiveLayers& layers, OnDamage onDamage = OnDamage::fail)
        : map_(map), layers_(layers), reader_(map, onDamage) {}

    /// The cells of `range`, on a plane or the object grid, in which a live tile may have something.
    std::set<CellKey> filledCells(int plane, const CellRange& range);
    /// Those that the tiles which were set since the last call have a part in.
    std::set<CellKey> takeChanged();
    /// The same changes, as planes with an area of each. Use one of the two.
    std::vector<std::pair<int, Box>> takeChangedAreas();
    /// Null when it is empty. Each has a key of its own, since it may wake while the one before it sleeps.
    CellPtr make(CellKey key);

private:
    struct Shapes {
        std::vector<WallJoiner::Edge> edges;
        std::vector<const Zone*> zones;
    };

    /// From a place's centre: how far a tile of the layer bears on the cells of a plane. Empty if on none.
    static Box reachOn(int plane, LiveLayer& layer);
    Box areaReached(int plane, LiveLayer& layer, const Rect& places) const;
    template <class Visit>
    void forEachChange(Visit visit);
    static CellKey keyOf(int plane, Cell cell, const LiveLayer& layer);
    template <class Visit>
    void forEachTileNear(CellKey key, LiveLayer& layer, Visit visit) const;
    void addPictures(LoadedCell& cell, LiveLayer& layer);
    Shapes shapesOfTile(const LiveTile& tile);
    void addShapes(LoadedCell& cell, LiveLayer& layer);

    const BakedMap& map_;
    LiveLayers& layers_;
    CellReader reader_;
    WallJoiner joiner_;
    /// By layer, and then by a tile's number.
    std::map<const LiveLayer*, std::vector<std::optional<Shapes>>> shapes_;
    std::map<const LiveLayer*, std::uint64_t> changesSeen_;
    std::uint64_t revisions_ = 0;
};

} // namespace cellbake::loader
