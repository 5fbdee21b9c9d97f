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

} // namespace cellbake
