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

    explicit World(const BakedMap& map) : map_(&map) {}

    const BakedMap& map() const { return *map_; }
    /// In the order of the planes, after those of the object grid.
    const std::map<CellKey, CellPtr>& cells() const { return cells_; }
    /// By id.
    const std::map<int, AwakeEntity>& entities() const { return entities_; }

    /// The cell must be asleep.
    void wake(const CellPtr& cell, Changes& changes);
    /// The cell must be awake.
    void sleep(CellKey key, Changes& changes);

private:
    const BakedMap* map_;
    std::map<CellKey, CellPtr> cells_;
    std::map<int, AwakeEntity> entities_;
};

} // namespace cellbake::loader
