#include "scene/layer_list.hpp"

#include "scene/scene.hpp"

namespace cellbake {

int LayerList::add(LayerEntry layer) {
    Hasher hasher;
    hasher.add(layer.name, layer.kind, layer.className, layer.visible, layer.parent,
               layer.startsOn.value_or(true));
    const Hash key = addProperties(hasher, layer.properties).value();
    std::vector<int>& indices = alike_[key];
    const std::size_t earlier = timesInMap_[key]++;
    if (earlier == indices.size()) {
        indices.push_back(int(layers_.size()));
        layers_.push_back(std::move(layer));
    }
    return indices[earlier];
}

} // namespace cellbake
