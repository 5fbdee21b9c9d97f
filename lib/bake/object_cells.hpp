// What the .objXml files hold.
#pragma once

#include "bake/atlases.hpp"
#include "core/lookup.hpp"
#include "scene/zone_cells.hpp"

namespace cellbake {

/// The scene's entities, outlines, zones and sorted tiles, put into the cells of the object grid.
class ObjectCells {
public:
    /// Merges and cuts the outlines. Throws when they need more cells than the limit.
    ObjectCells(const Scene& scene, Workers& workers);

    /// Those that may hold something.
    std::vector<Cell> cells() const { return keysOf(cells_); }
    CellObjects contentOf(Cell cell, const Atlases& sprites) const;
    /// Empty when there are no walls.
    std::string wallFile(Workers& workers) const;

private:
    struct Content {
        std::vector<std::size_t> entities, tiles;
        std::vector<std::pair<const Outlines*, ContourPiece>> pieces;
    };

    void addPieces(const std::vector<Outlines>& outlines, Workers& workers);

    const Scene& scene_;
    std::vector<Outlines> tileOutlines_;
    ZoneCells zones_;
    std::map<Cell, Content> cells_;
};

TileStock stockOf(const Scene& scene, std::size_t stock, const Atlases& stocks);

/// A hash of all that decides the files of the objxml stage.
Hash objectsFingerprint(const Scene& scene, Hash setup);

Atlases layOutSprites(const Scene& scene, Hash setup);

} // namespace cellbake
