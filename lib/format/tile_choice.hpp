// The value of --solid-tile, such as "dungeon:3,7-12".
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace cellbake {

struct IdRange {
    static constexpr std::int64_t open = std::numeric_limits<std::int32_t>::max();

    std::int64_t first, last; ///< Both belong to it.
};

struct IdRanges : std::vector<IdRange> {
    using vector::vector;

    bool contains(std::int64_t id) const;
};

/// Tiles go by their tileset and their id in it, since a gid changes when a tileset is added or grows.
struct TileChoice {
    std::string glob; ///< For the name of the tileset, or for LAYER/TILESET.
    IdRanges ids;

    /// Nothing when the text has another form.
    static std::optional<TileChoice> parse(std::string_view text);
    std::string text() const;
};

/// Whether any of the values names this tile on this layer.
bool isChosenTile(const std::vector<std::string>& values, const std::string& layer,
                  const std::string& tileset, int id);

} // namespace cellbake
