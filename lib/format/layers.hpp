#pragma once

#include "core/property.hpp"

#include <optional>

namespace cellbake {

/// A thing's `switchIndex` is the index, in the layout's layers, of the innermost separate layer or group
/// that holds it. A thing in no such layer has this value, and is always there.
inline constexpr int noSwitch = -1;

/// One of Tiled's layers or groups.
struct LayerEntry {
    std::string name;
    std::string kind; ///< tiles, objects, image or group.
    std::string className;
    Properties properties;
    bool visible = true;          ///< Its own setting in Tiled.
    int parent = -1;              ///< The index of its group, which comes earlier in the list; -1 at the top.
    std::optional<bool> startsOn; ///< Only for a separate layer, which a game can switch.

    bool operator==(const LayerEntry&) const = default;
};

/// Whether `name` is the layer's name, or the end of its path, as in "inn/roof".
inline bool isLayerCalled(const std::vector<LayerEntry>& layers, int index, std::string_view name) {
    for (; index >= 0 && name.ends_with(layers[index].name); index = layers[index].parent) {
        name.remove_suffix(layers[index].name.size());
        if (!name.ends_with('/'))
            return name.empty();
        name.remove_suffix(1);
    }
    return false;
}

inline std::string pathOfLayer(const std::vector<LayerEntry>& layers, int index) {
    std::string path = layers[index].name;
    while ((index = layers[index].parent) >= 0)
        path.insert(0, layers[index].name + '/');
    return path;
}

} // namespace cellbake
