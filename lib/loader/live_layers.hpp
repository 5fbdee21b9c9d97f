// The tiles of the live layers, for the whole map, as a game has changed them.
#pragma once

#include "loader/cell_reader.hpp"

#include <deque>
#include <unordered_map>

namespace cellbake::loader {

/// A chunk in memory. Until it is changed, each place is an index of as few bits as its kinds of tile need,
/// so that more of a large layer fits the processor's cache.
class PackedChunk {
public:
    PackedChunk() = default;
    explicit PackedChunk(LiveChunk chunk);

    bool isRead() const { return !numbers_.empty(); }
    TileNumber at(int index) const {
        const unsigned bit = unsigned(index) * bits_;
        return numbers_[bits_ == 0 ? index : indices_[bit / 8] >> bit % 8 & ((1U << bits_) - 1)];
    }
    void set(int index, TileNumber number);
    const std::map<int, DrawKey>& keys() const { return keys_; }

private:
    unsigned bits_ = 0; ///< 1, 2, 4 or 8. With 0, `numbers_` has one for each place.
    std::vector<std::uint8_t> indices_;
    std::vector<TileNumber> numbers_;
    std::map<int, DrawKey> keys_;
};

/// One live layer of one map. It reads its files as they are needed; a damaged one throws an Error, and from
/// then on counts as empty.
class LiveLayer {
public:
    LiveLayer(const BakedMap& map, int index);

    const LiveLayerEntry& entry() const { return *entry_; }
    bool holds(Place place) const { return !entry_->places || place.isIn(*entry_->places); }

    /// Null where the layer has never had a tile. Valid until a tile is set.
    const PackedChunk* chunkAt(Place place) {
        const Chunk* chunk = find(LiveChunk::holding(place));
        return chunk ? &chunk->places : nullptr;
    }
    TileNumber numberAt(Place place) {
        const PackedChunk* chunk = chunkAt(place);
        return chunk ? chunk->at(LiveChunk::indexOf(place)) : 0;
    }
    /// `number` is not 0. Valid for as long as the layer.
    const LiveTile& tile(TileNumber number) { return stock().tiles[number - 1].tile; }
    /// The tile's parts, with their atlases.
    const std::vector<LoadedAnimation>& partsOf(TileNumber number, CellReader& reader);
    /// 0 when the layer's tilesets have no such tile, or it cannot be turned so.
    TileNumber numberOf(const TileId& tile);

    /// From a place's centre, all that any tile may draw, and all that any may block or mark.
    const Box& spriteReach() { return stock().spriteReach; }
    const Box& shapeReach() { return stock().shapeReach; }
    double minEdge() { return stock().minEdge; }
    /// The chunks that may hold a tile.
    std::vector<Cell> chunks() const;
    Rect placesOf(Cell chunk) const;

    void set(Place place, TileNumber number);
    /// Rectangles round the places that were set since the last call with this `seen`, which starts at 0.
    std::vector<Rect> changedSince(std::uint64_t& seen);
    /// The places whose tile is not the baked one, with that one's number.
    std::vector<std::pair<Place, TileNumber>> differences() const;

private:
    struct StockTile {
        LiveTile tile;
        TileNumber unflipped = 0; ///< Only for a tile that was flipped here, and not by the baker.
        std::optional<std::vector<LoadedAnimation>> parts{};
    };
    struct Stock {
        std::deque<StockTile> tiles;
        std::size_t bakedCount = 0;
        std::map<TileId, TileNumber> numbers;
        Box spriteReach, shapeReach;
        double minEdge = 0;
    };
    struct Chunk {
        Cell key;
        PackedChunk places{};
        bool isBaked = true, isChanged = false;
    };

    Stock& stock() { return stock_ ? *stock_ : readStockFile(); }
    Stock& readStockFile();
    TileNumber addToStock(StockTile added);
    Chunk* find(Cell key) {
        const std::size_t index = shortcutTo(key);
        return index < chunks_.size() && chunks_[index].key == key ? &chunks_[index] : findAndRead(key);
    }
    std::uint32_t& shortcutTo(Cell key) {
        return shortcuts_[(unsigned(key.column) + unsigned(key.row) * chunksInRow_) &
                          (shortcuts_.size() - 1)];
    }
    Chunk* findAndRead(Cell key);
    LiveChunk readChunk(Cell key) const;

    const BakedMap* map_;
    int index_;
    const LiveLayerEntry* entry_;
    std::optional<Stock> stock_;
    std::vector<Chunk> chunks_;
    std::unordered_map<Cell, std::uint32_t> chunkIndices_;
    /// Likely indices of chunks that are read. In a full rectangle of chunks, no two share an entry.
    std::vector<std::uint32_t> shortcuts_;
    unsigned chunksInRow_ = 1;

    std::unordered_map<Cell, Rect> changed_; ///< By a small square, so that far changes stay apart.
    std::vector<Rect> history_;              ///< The last of what `changedSince` has taken from there.
    std::uint64_t forgotten_ = 0;            ///< How many came before those.
};

/// A layer is named by its name, or by its path, as in "farm/crops". Of several, the first that has the place
/// is meant. Each call throws an Error when no live layer has the name.
class LiveLayers {
public:
    explicit LiveLayers(const BakedMap& map);

    /// Null where there is none, and off the map. Valid for as long as this object.
    const LiveTile* tileAt(std::string_view layer, Place place);
    /// Throws an Error, and changes nothing, for a place off the map or a tile that the layer cannot have.
    void setTile(std::string_view layer, Place place, const std::optional<TileId>& tile);

    /// All that differs from the baked map, in a few bytes for each tile.
    std::string saveChanges();
    /// Makes the layers the baked ones with these changes. Gives how many of them no longer fit the map, and
    /// are left out. Throws an Error, and changes nothing, for other bytes than `saveChanges` gives.
    std::size_t restoreChanges(std::string_view saved);

    std::span<LiveLayer> all() { return layers_; }
    /// Where the walk grid may be out of date: one rectangle for each square of places. The grid clears this.
    std::unordered_map<Cell, Rect>& changedWalls() { return changedWalls_; }

private:
    void set(LiveLayer& layer, Place place, TileNumber number);
    bool isWithinLimits(Place place) const;
    /// Null when none of that name has the place.
    LiveLayer* find(std::string_view name, Place place);

    const BakedMap* map_;
    std::vector<LiveLayer> layers_;
    std::unordered_map<Cell, Rect> changedWalls_;
};

} // namespace cellbake::loader
