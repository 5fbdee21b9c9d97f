// The part of a map that is awake: what a frame draws and collides with.
#pragma once

#include "loader/edge_cache.hpp"
#include "loader/live_layers.hpp"
#include "loader/walk_grid.hpp"

namespace cellbake::loader {

/// What one call woke and put to sleep; nothing is in both. What went to sleep stays valid as long as this
/// object lives.
struct Changes {
    std::vector<CellPtr> wokenCells, sleptCells;
    std::vector<EntityPtr> wokenEntities, sleptEntities;
};

class World {
public:
    /// An entity that spans cells is listed in each. It wakes with the first and sleeps with the last.
    struct AwakeEntity {
        EntityPtr entity;
        int listings = 0;
    };

    explicit World(const BakedMap& map);

    const BakedMap& map() const { return *map_; }
    /// The cells that are awake: first those of the object grid, then those of each plane in draw order.
    const std::map<CellKey, CellPtr>& cells() const { return cells_; }
    /// By id.
    const std::map<int, AwakeEntity>& entities() const { return entities_; }
    /// The cells in memory, awake or not. A layer that is off stays loaded, so that switching takes no time.
    const std::map<CellKey, CellPtr>& loaded() const { return loaded_; }

    /// Adds a cell that is not loaded yet, and wakes all of it but the separate layers that are off.
    void add(const CellPtr& cell, Changes& changes);
    /// The cell must be loaded.
    void remove(CellKey key, Changes& changes);

    /// Switches every separate layer or group of this name or path. Throws an Error when there is none.
    void switchLayer(std::string_view name, bool on, Changes& changes);
    /// Whether this separate layer and all the separate groups round it are on.
    bool isOn(int switchIndex) const;
    bool isLayerOn(std::string_view name) const;

    /// It reads its files as they are needed, and so can change in a const World too.
    LiveLayers& liveLayers() const { return liveLayers_; }

    // What queries have worked out and keep for the next call. So even a const World is for one thread.
    WalkGrid& walkGrid() const {
        WalkGrid& grid = walkGrid_.of(*this);
        if (!liveLayers_.changedWalls().empty())
            grid.forgetChanged();
        return grid;
    }
    EdgeCache& edgeCache() const { return edgeCache_; }

private:
    /// Wakes the cell and its separate layers, or puts them to sleep, as the switches say. `stays` is false
    /// for a cell that is being removed, and then all of it sleeps.
    void settle(const CellPtr& cell, bool stays, Changes& changes);
    void wake(const CellPtr& cell, Changes& changes);
    void sleep(const CellPtr& cell, Changes& changes);

    const BakedMap* map_;
    std::vector<bool> switches_; ///< By layer; on for those that are not separate.
    std::map<CellKey, CellPtr> loaded_, cells_;
    std::map<int, AwakeEntity> entities_;
    mutable LiveLayers liveLayers_;
    mutable LazyWalkGrid walkGrid_;
    mutable EdgeCache edgeCache_;
};

} // namespace cellbake::loader
