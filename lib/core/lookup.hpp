#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

namespace cellbake {

/// `names` are in the order of the enum. Nothing when `name` is not among them.
template <class Enum, class Names>
std::optional<Enum> enumNamed(const Names& names, std::string_view name) {
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? std::nullopt : std::optional(Enum(found - names.begin()));
}

/// In the order of the map.
template <class Map>
std::vector<typename Map::key_type> keysOf(const Map& map) {
    std::vector<typename Map::key_type> keys;
    keys.reserve(map.size());
    for (const auto& entry : map)
        keys.push_back(entry.first);
    return keys;
}

} // namespace cellbake
