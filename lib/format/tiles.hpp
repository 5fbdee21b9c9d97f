// What a game learns of tiles as tiles: their tilesets, and the live layers that it can change.
#pragma once

#include "core/grid.hpp"
#include "format/objects.hpp"
#include "format/tile_grid.hpp"

#include <map>

namespace cellbake {

/// One frame of an animated tile, with what the tile that it shows has of its own.
struct TileFrame {
    int id = 0, milliseconds = 0;
    std::string className;
    Properties properties;
    std::vector<Piece> colliders; ///< From the top-left of its image, without flips. They do not block.

    bool operator==(const TileFrame&) const = default;
};

struct TilesetEntry {
    std::string name; ///< Unique in the output: the second of one name has "#2" after it.
    std::string className;
    Properties properties;
    /// By the tile's id. Only for the tiles in use that show another which has something of its own.
    std::map<int, std::vector<TileFrame>> animations{};

    bool operator==(const TilesetEntry&) const = default;
};

/// A --live-layer of one map.
struct LiveLayerEntry {
    int layer = 0;                     ///< In the layout's layers.
    int stock = 0;                     ///< The number in the name of the file of its tiles.
    std::optional<Rect> places;        ///< Absent on an infinite map.
    std::array<int, 2> planes{-1, -1}; ///< Those of its tiles under and over the player; -1 for none.
    bool drawsLeftward = false, drawsUpward = false; ///< Tiled's render order.
    std::optional<double>
        foot{}; ///< Only for a --sort-layer: how far below its place's centre a tile stands.
    int switchIndex = noSwitch;

    bool operator==(const LiveLayerEntry&) const = default;
};

struct TileShapes {
    std::vector<Piece> colliders;
    std::vector<Zone> zones;

    bool operator==(const TileShapes&) const = default;
};

/// A tile as a live layer shows it. All positions are from the centre of its place.
struct LiveTile : TileId {
    std::string className;
    Properties properties;
    bool high = false;
    Vec2 corner; ///< The top-left of its sprite, which is drawn from the nearest whole pixel.
    std::vector<Animation> parts; ///< Placed from that corner. None when it is not drawn.
    TileShapes ofImage, ofGround; ///< Only the first are flipped with it.
    Vec2 pivot;                   ///< What it is flipped about.
    double diagonalShift = 0;     ///< How far a diagonal flip then moves it right and down.

    bool operator==(const LiveTile&) const = default;
    /// Both are empty when it has no such thing.
    Box spriteBounds() const;
    Box shapeBounds() const;
};

/// All tiles of a live layer's tilesets, and the flips of them that the map has. A tile's number is its
/// position here, from 1.
struct TileStock {
    double minEdge = 0; ///< The --min-edge, for the walls that are joined from these tiles.
    std::vector<LiveTile> tiles;

    bool operator==(const TileStock&) const = default;
};

using TileNumber = std::uint16_t;

/// A square of the places of a live layer.
struct LiveChunk {
    static constexpr int shift = 7, side = 1 << shift;
    static Cell holding(Place place) { return {place.column >> shift, place.row >> shift}; }
    static int indexOf(Place place) { return (place.row & (side - 1)) * side + (place.column & (side - 1)); }
    static Place placeOf(Cell chunk, int index) {
        return {chunk.column * side + index % side, chunk.row * side + index / side};
    }

    std::vector<TileNumber> numbers = std::vector<TileNumber>(std::size_t(side) * side); ///< 0 for no tile.
    std::map<int, DrawKey> keys{}; ///< By index: the places whose tile is drawn among the sprites.

    bool operator==(const LiveChunk&) const = default;
};

// Both throw an Error that blames the file `name`.
TileStock readStock(std::string text, const std::string& name);
LiveChunk readLiveChunk(std::string_view bytes, const std::string& name);

} // namespace cellbake
