// Counts how one map uses each of its tiles, and finds the holes in its ground.
#pragma once

#include "core/hash.hpp"
#include "lint/floor.hpp"

namespace cellbake::lint {

/// "Nearly always" is at least this many times as often.
inline constexpr std::int64_t odds = 19;

/// How a tile lies in one place. A place that the body does not get to, and that does not block, has no say.
enum class TileUse { blocking, walkedOn, walkedUnder };
using UseCounts = std::array<std::int64_t, 3>;

/// A hash of a tile's id and of the names of its tileset and image, since maps often embed their tilesets.
using TileKey = Hash;
inline constexpr TileKey noTile = 0;

/// A tile, the tile that it lies on, and their use.
using Setting = std::tuple<TileKey, TileKey, TileUse>;

/// How one map or world uses its tiles.
struct TileCensus {
    /// A use that is rare enough in this map to be a slip.
    struct Suspect {
        Setting setting;
        std::string name;  ///< Of its tile.
        std::size_t layer; ///< In `layers`.
        Point square;
        Vec2 point;
        bool isCovered;    ///< By a tile over the player, which may be what does or does not block.
        bool isBorderStep; ///< To close it would only move a wall's border, as where a corner is cut.
    };

    std::map<TileKey, UseCounts> counts;
    std::set<Setting> settings;
    std::vector<Suspect> suspects;
    std::vector<Blame> layers;
    Findings holes;
};

/// `tour` is null for a map that is not walked.
TileCensus countTiles(const Level& level, const BakeOptions& options, const Tour* tour);

} // namespace cellbake::lint
