#include "loader/world.hpp"

namespace cellbake::loader {

void World::wake(const CellPtr& cell, Changes& changes) {
    cells_.emplace(cell->key, cell);
    changes.wokenCells.push_back(cell);
    for (const EntityPtr& entity : cell->entities) {
        AwakeEntity& awake = entities_[entity->id];
        if (++awake.listings == 1) {
            awake.entity = entity;
            changes.wokenEntities.push_back(entity);
        }
    }
}

void World::sleep(CellKey key, Changes& changes) {
    const CellPtr cell = cells_.at(key);
    cells_.erase(key);
    changes.sleptCells.push_back(cell);
    for (const EntityPtr& entity : cell->entities) {
        AwakeEntity& awake = entities_.at(entity->id);
        if (--awake.listings == 0) {
            changes.sleptEntities.push_back(awake.entity);
            entities_.erase(entity->id);
        }
    }
}

} // namespace cellbake::loader
