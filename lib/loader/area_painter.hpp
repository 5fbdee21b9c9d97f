// Makes the reduced sheets of an area from the map's files and live tiles, one cell at a time.
#pragma once

#include "loader/live_cells.hpp"
#include "loader/recent_cache.hpp"
#include "loader/reducer.hpp"
#include "loader/sheets.hpp"
#include "loader/world.hpp"

namespace cellbake::loader {

/// An area that is being painted.
struct Painting {
    int band = 0, reduction = 1;
    Rect pixels; ///< In reduced pixels.
    std::map<Sheet, Averages> sheets{};

    // What is still to do.
    std::vector<CellKey> repeatingImages{};
    /// Object cells that reach so far that only their sprites can tell which of `cells` they need.
    std::vector<CellKey> wideObjectCells{};
    /// Cells of the picture grid, each with its keys on the planes. They go by `nearnessOrder`, in which a
    /// pack has each of its bundles unpacked once.
    std::map<std::uint64_t, std::pair<Cell, std::vector<CellKey>>> cells{};

    std::vector<CellKey>& addCell(Cell cell) {
        return cells.try_emplace(nearnessOrder(cell), cell, std::vector<CellKey>()).first->second.second;
    }
    bool isDone() const { return repeatingImages.empty() && wideObjectCells.empty() && cells.empty(); }
};

/// Its calls throw an Error for a damaged file. They add the separate layers that they meet, on or off, to
/// `switches`.
class AreaPainter {
public:
    AreaPainter(const World& world, const Sheets& sheets);

    Painting begin(int band, int reduction, const Rect& pixels, std::set<int>& switches);
    /// Does one thing that is still to do. If it throws, that thing counts as done.
    void paintNext(Painting& painting, std::set<int>& switches);

    /// Where live tiles have changed since the last call: a plane, and an area of it.
    std::vector<std::pair<int, Box>> takeChanged() { return liveCells_.takeChangedAreas(); }

private:
    /// A plane's picture, an animation or a sprite.
    struct Item {
        Sheets::Slot slot;
        DrawKey key{};
        int entity = 0;
        std::span<const LoadedAnimation> parts{};
        const LoadedCell* pictureOf = nullptr;
    };

    bool isOn(int switchIndex, std::set<int>& switches) const;
    CellPtr cellAt(CellKey key);
    void listSprites(const LoadedCell& cell, std::vector<Item>& items, std::set<int>& switches) const;
    void listPlane(const LoadedCell& cell, std::vector<Item>& items) const;
    void addStrokes(const Item& item, const Rect& area);
    void paint(Painting& painting, const Rect& area, std::span<const Item> items);
    void paintRepeating(Painting& painting, CellKey key);
    void addCellsOfSprites(Painting& painting, CellKey key, std::set<int>& switches);
    void paintCell(Painting& painting, Cell at, std::span<const CellKey> keys, std::set<int>& switches);

    const World& world_;
    const BakedMap& map_;
    const Sheets& sheets_;
    CellReader reader_;
    LiveCells liveCells_;
    RecentCache<CellPtr, CellKey> cells_; ///< Since one may lie under several areas.
    Reducer reducer_;
    std::vector<Stroke> strokes_;
};

} // namespace cellbake::loader
