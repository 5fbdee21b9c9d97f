#include "loader/world.hpp"

namespace cellbake::loader {

World::World(const BakedMap& map) : map_(&map), liveLayers_(map) {
    for (const LayerEntry& layer : map.layout().layers)
        switches_.push_back(layer.startsOn.value_or(true));
}

void World::add(const CellPtr& cell, Changes& changes) {
    loaded_.emplace(cell->key, cell);
    settle(cell, true, changes);
}

void World::remove(CellKey key, Changes& changes) {
    settle(loaded_.extract(key).mapped(), false, changes);
}

bool World::isOn(int switchIndex) const {
    for (int layer = switchIndex; layer >= 0; layer = map_->layout().layers[layer].parent)
        if (!switches_[layer])
            return false;
    return true;
}

bool World::isLayerOn(std::string_view name) const {
    const std::vector<LayerEntry>& layers = map_->layout().layers;
    for (std::size_t i = 0; i < layers.size(); ++i)
        if (layers[i].startsOn && isLayerCalled(layers, int(i), name) && switches_[i])
            return true;
    return false;
}

void World::switchLayer(std::string_view name, bool on, Changes& changes) {
    const std::vector<LayerEntry>& layers = map_->layout().layers;
    bool isFound = false;
    for (std::size_t i = 0; i < layers.size(); ++i)
        if (layers[i].startsOn && isLayerCalled(layers, int(i), name)) {
            switches_[i] = on;
            isFound = true;
        }
    if (!isFound)
        throw Error(map_->describe(manifestName), "no separate layer is named \"" + std::string(name) +
                                                      "\"; bake the map with --separate-layer for it");
    walkGrid().forgetSwitched();
    for (const auto& [key, cell] : loaded_)
        settle(cell, true, changes);
}

void World::settle(const CellPtr& cell, bool stays, Changes& changes) {
    const CellKey key = cell->key;
    const bool isWanted =
        stays &&
        isOn(key.plane == objectPlane ? key.switchIndex : map_->layout().planes[key.plane].switchIndex);
    if (isWanted && !cells_.contains(key))
        wake(cell, changes);
    else if (!isWanted && cells_.contains(key))
        sleep(cell, changes);
    for (const CellPtr& layer : cell->separateLayers)
        settle(layer, stays, changes);
}

void World::wake(const CellPtr& cell, Changes& changes) {
    cells_.emplace(cell->key, cell);
    edgeCache_.forget(*cell);
    changes.wokenCells.push_back(cell);
    for (const EntityPtr& entity : cell->entities) {
        AwakeEntity& awake = entities_[entity->id];
        if (++awake.listings == 1) {
            awake.entity = entity;
            changes.wokenEntities.push_back(entity);
        }
    }
}

void World::sleep(const CellPtr& cell, Changes& changes) {
    cells_.erase(cell->key);
    edgeCache_.forget(*cell);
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
