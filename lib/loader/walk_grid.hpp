// Where one can stand and step on the grid of tiles, for the whole map, whichever cells are awake.
// These calls throw an Error for a damaged file, and for a map that an earlier version baked.
#pragma once

#include "format/wall_file.hpp"
#include "loader/live_layers.hpp"

#include <memory>
#include <unordered_map>

namespace cellbake::loader {

class World;

/// Whether the point lies in a solid, or on its edge. A line has no inside.
bool isInsideWall(const World& world, Vec2 point);

/// Whether the place's centre is inside a wall, or the place is off the map.
bool isBlocked(const World& world, Place place);

/// Whether two places are neighbours, also by a corner, neither is blocked, and no wall touches the line
/// between their centres.
bool canStep(const World& world, Place from, Place to);

/// What those calls and `findPath` have worked out so far. It grows a chunk at a time, as they need.
class WalkGrid {
public:
    static constexpr int shift = 5, side = 1 << shift, placesInChunk = side * side;

    /// The places of one chunk that steps within that chunk connect.
    struct Region {
        Place first;
        std::vector<Region*> links{}; ///< The regions of other chunks that are one step away.
        std::uint64_t flood = 0;      ///< The last that reached it.
    };

    struct Chunk {
        /// A bit for each direction. `exits` leaves out the diagonal steps that would cut a corner.
        std::array<std::uint8_t, placesInChunk> steps{}, exits{};
        std::array<std::uint16_t, placesInChunk> regionOf{}; ///< From 1; 0 where the place is blocked.
        std::vector<Region> regions;
        bool isLinked = false, hasSwitches = false;
    };

    /// What one live tile does to the places round it, by their offset.
    using Stamp = std::vector<std::pair<Place, std::uint16_t>>;

    static Cell chunkOf(Place place) { return {place.column >> shift, place.row >> shift}; }
    static int indexOf(Place place) { return (place.row & (side - 1)) * side + (place.column & (side - 1)); }

    explicit WalkGrid(const World& world) : world_(world) {}
    WalkGrid(const WalkGrid&) = delete;
    WalkGrid& operator=(const WalkGrid&) = delete;

    /// Valid until something is forgotten.
    Chunk& chunkAt(Place place);
    bool isInsideBakedWall(Vec2 point);
    /// Its time follows the smaller of the two connected areas, and is next to nothing when asked again.
    bool connects(Place from, Place to);

    /// After a separate layer has been switched.
    void forgetSwitched();
    /// After live tiles have been set.
    void forgetChanged();

private:
    const WallFile& walls();
    std::vector<Rect> groundIn(const Rect& area) const;
    const Stamp& stampAt(LiveLayer& layer, Place place, TileNumber number);
    std::unique_ptr<Chunk> makeChunk(const Rect& places);
    Region* regionAt(Place place);
    const std::vector<Region*>& linksOf(const Region& region);
    void forget(Cell chunk);

    const World& world_;
    std::optional<WallFile> walls_;
    std::unordered_map<Cell, std::unique_ptr<Chunk>> chunks_;
    std::unique_ptr<Chunk> offMap_; ///< Stands for every chunk that has no place on the map.
    /// By the tile's number, and then by whether its place is shifted.
    std::map<const LiveLayer*, std::vector<std::array<std::optional<Stamp>, 2>>> stamps_;
    std::uint64_t floods_ = 0;
    std::vector<std::uint64_t> dryFloods_; ///< Those that ran out since the last change, in rising order.
};

/// A copy of a world works out its own walk grid.
class LazyWalkGrid {
public:
    LazyWalkGrid() = default;
    LazyWalkGrid(const LazyWalkGrid& /*other*/) {}
    LazyWalkGrid& operator=(const LazyWalkGrid& other) {
        if (this != &other)
            grid_.reset();
        return *this;
    }

    WalkGrid& of(const World& world) { return grid_ ? *grid_ : grid_.emplace(world); }

private:
    std::optional<WalkGrid> grid_;
};

} // namespace cellbake::loader
