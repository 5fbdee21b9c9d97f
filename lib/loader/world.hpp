// The part of a map that is awake: what a frame draws and collides with.
#pragma once

#include "loader/loaded_cell.hpp"

namespace cellbake::loader {

/// Nothing both wakes and sleeps in one set of changes. What sleeps stays valid as long as this does.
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
    /// Those that are awake: in the order of the planes, after those of the object grid.
    const std::map<CellKey, CellPtr>& cells() const { return cells_; }
    /// By id.
    const std::map<int, AwakeEntity>& entities() const { return entities_; }
    /// Those that were added, awake or not. A layer that is off stays loaded, so that switching takes no
    /// time.
    const std::map<CellKey, CellPtr>& loaded() const { return loaded_; }

    /// Wakes what the cell has on layers that are on. It must not be loaded yet.
    void add(const CellPtr& cell, Changes& changes);
    /// The cell must be loaded.
    void remove(CellKey key, Changes& changes);

    /// Switches every separate layer or group of this name. Throws an Error when there is none.
    void switchLayer(std::string_view name, bool on, Changes& changes);
    /// Whether what lies in this separate layer is there: it and the separate groups round it are all on.
    bool isOn(int switchIndex) const;
    bool isLayerOn(std::string_view name) const;

private:
    /// Wakes or puts to sleep the cell and its separate layers, as the switches say; all sleep unless it
    /// `stays`.
    void settle(const CellPtr& cell, bool stays, Changes& changes);
    void wake(const CellPtr& cell, Changes& changes);
    void sleep(const CellPtr& cell, Changes& changes);

    const BakedMap* map_;
    std::vector<bool> switches_; ///< By layer; on for those that are not separate.
    std::map<CellKey, CellPtr> loaded_, cells_;
    std::map<int, AwakeEntity> entities_;
};

} // namespace cellbake::loader
