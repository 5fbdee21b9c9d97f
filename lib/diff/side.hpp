// One of the two bakes, and the comparisons of their pixels.
#pragma once

#include "compare/contents.hpp"
#include "diff/pixels.hpp"
#include "loader/live_cells.hpp"

namespace cellbake::diff {

struct Side {
    /// Throws an Error for a damaged object cell or live layer.
    Side(const loader::BakedMap& baked, Workers& workers);

    const loader::BakedMap& map;
    const Layout& layout;
    loader::CellReader reader;
    ClipStore clips;
    std::map<Cell, CellObjects> objects;
    LiveFiles liveFiles;
    Contents contents;

    Clips clipsOf(const std::vector<Animation>& parts) { return clips.place(reader.withAtlases(parts)); }

    /// The cells that the live layers have on a plane or the object grid.
    std::vector<loader::CellKey> liveCells(int plane);
    /// Makes a live cell, or reads any other. Never null. Threads may call it.
    loader::CellPtr cellAt(loader::CellKey key);

private:
    std::mutex liveMutex_;
    loader::LiveLayers liveLayers_;
    loader::LiveCells liveCells_;
};

/// Every cell of the plane that has a file, in the order in which a pack stores them.
std::vector<loader::CellKey> filledCells(const loader::BakedMap& map, int plane);

std::vector<PixelArea> comparePlanes(Side& before, Side& after, Workers& workers);

/// Whether two sprites show the same at every time. If one `hasMoved`, they are laid on each other first.
bool lookAlike(const Clips& was, const Clips& is, bool hasMoved);

/// Sorted tiles, covers, and the order in which sprites cover each other. It leaves out the `changed`
/// entities.
std::vector<PixelArea> compareSprites(Side& before, Side& after, const std::vector<Change>& changed,
                                      Workers& workers);

} // namespace cellbake::diff
