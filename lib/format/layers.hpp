#pragma once

#include "core/property.hpp"

#include <optional>

namespace cellbake {

/// A `switchIndex` names, in the layout's layers, the innermost separate layer or group that a thing lies
/// in. This is its value for all that is always there.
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
