#pragma once

#include "core/hash.hpp"
#include "format/layers.hpp"

#include <map>

namespace cellbake {

/// Gathers the layout's layers. A layer that is the same in several maps of a world is listed once, so that
/// its walls merge across the maps.
class LayerList {
public:
    explicit LayerList(std::vector<LayerEntry>& layers) : layers_(layers) {}

    void startMap() { timesInMap_.clear(); }
    /// Gives the layer's index.
    int add(LayerEntry layer);

private:
    std::vector<LayerEntry>& layers_;
    std::map<Hash, std::vector<int>> alike_;
    std::map<Hash, std::size_t> timesInMap_;
};

} // namespace cellbake
