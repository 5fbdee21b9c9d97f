// Keeps the cells round a view awake. A game starts here:
//
//     Streamer streamer(BakedMap("baked"));
//     each frame:
//         react(streamer.update(view));
//         draw(drawList(streamer.world(), view, time));
#pragma once

#include "loader/cell_queue.hpp"
#include "loader/live_cells.hpp"
#include "loader/world.hpp"

namespace cellbake::loader {

/// `reach` and `margin` are in cells, and neither is negative.
struct StreamOptions {
    /// How far round the view cells are loaded. Round a point, 1 gives 3x3 cells.
    double reach = 1;
    /// How much further a cell must fall behind to sleep, so that pacing over a border reloads nothing.
    double margin = 0.5;
    /// Multiplies both for pictures, which are most of the memory.
    double pictureShare = 1;
};

/// For one thread, the game's.
class Streamer {
public:
    explicit Streamer(BakedMap map, StreamOptions options = {})
        : map_(std::move(map)), options_(options), world_(map_), queue_(map_),
          liveCells_(map_, world_.liveLayers()) {}

    const BakedMap& map() const { return map_; }
    /// Changes only in `update`, `load` and `switchLayer`.
    const World& world() const { return world_; }

    /// Wakes the cells that have been read, puts far ones to sleep and asks for the missing. Never waits.
    /// A damaged file throws an Error and changes nothing; from the next call on, its cell counts as empty.
    Changes update(const Box& view);
    Changes update(Vec2 focus) { return update(Box{focus, focus}); }

    /// As `update`, but waits for all that is missing: for the start, and after a jump.
    Changes load(const Box& view);
    Changes load(Vec2 focus) { return load(Box{focus, focus}); }

    /// Switches the pictures, walls, zones and entities of a --separate-layer on or off, at once and for the
    /// whole map. Throws an Error when no separate layer has the name.
    Changes switchLayer(std::string_view name, bool on);

    // The tiles of a --live-layer, for the whole map. `LiveLayers` says more about each call. What is drawn,
    // the walls and the zones follow a change at the next `update`.
    const LiveTile* tileAt(std::string_view layer, Place place) const {
        return world_.liveLayers().tileAt(layer, place);
    }
    void setTile(std::string_view layer, Place place, const std::optional<TileId>& tile) {
        world_.liveLayers().setTile(layer, place, tile);
    }
    std::string saveChanges() const { return world_.liveLayers().saveChanges(); }
    std::size_t restoreChanges(std::string_view saved) { return world_.liveLayers().restoreChanges(saved); }

    /// Whether the object cells under `area` are awake, so that a body there meets its walls.
    bool hasObjectsUnder(const Box& area) const;
    /// Whether the pictures that `view` shows are awake too.
    bool hasAllAwake(const Box& view) const;

private:
    /// A range of cells for each plane, and for `objectPlane`.
    using Window = std::map<int, CellRange>;

    bool holds(const Window& window, CellKey key) const;
    Box areaOn(int plane, const Box& view) const;
    Window windowRound(const Box& view, double reach) const;
    void sleepOutside(const Window& window, Changes& changes);
    void requestMissing(const Box& view);
    /// Makes the live cells that are missing or out of date. It may throw, and so does not touch the world.
    void makeLiveCells(const Window& wanted, const Window& kept);
    void wakeLiveCells(const Window& kept, Changes& changes);

    BakedMap map_;
    StreamOptions options_;
    World world_;
    Window requested_;
    CellQueue queue_;

    struct LiveCell {
        CellPtr shown, next; ///< The one in the world, and the one that is to be. Null for an empty one.
        bool isMade = false;
    };
    LiveCells liveCells_;
    std::map<CellKey, LiveCell> live_;
    Window liveWindow_;
};

} // namespace cellbake::loader
