// Keeps the cells round a view awake. A game starts here:
//
//     Streamer streamer(BakedMap("baked"));
//     each frame:
//         react(streamer.update(view));
//         draw(drawList(streamer.world(), view, time));
#pragma once

#include "loader/cell_queue.hpp"
#include "loader/world.hpp"

namespace cellbake::loader {

/// Both are in cells, and neither is negative.
struct StreamOptions {
    /// How far round the view cells are loaded. Round a point, 1 gives 3x3 cells.
    double reach = 1;
    /// How much further a cell must fall behind to sleep, so that pacing over a border reloads nothing.
    double margin = 0.5;
};

/// For one thread, the game's.
class Streamer {
public:
    explicit Streamer(BakedMap map, StreamOptions options = {})
        : map_(std::move(map)), options_(options), world_(map_), queue_(map_) {}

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

    /// Whether the object cells under `area` are awake, so that a body there meets its walls.
    bool hasObjectsUnder(const Box& area) const;

private:
    /// A range of cells for each plane, and for `objectPlane`.
    using Window = std::map<int, CellRange>;

    static bool holds(const Window& window, CellKey key) {
        return key.source == CellSource::parallax || window.at(key.plane).contains(key.cell);
    }
    Box areaOn(int plane, const Box& view) const;
    Window windowRound(const Box& view, double reach) const;
    void sleepOutside(const Window& window, Changes& changes);
    void requestMissing(const Box& view);

    BakedMap map_;
    StreamOptions options_;
    World world_;
    Window requested_;
    CellQueue queue_;
};

} // namespace cellbake::loader
