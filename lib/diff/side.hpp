// One of the two bakes, and the comparisons of their pixels.
#pragma once

#include "compare/contents.hpp"
#include "diff/pixels.hpp"
#include "loader/cell_reader.hpp"

namespace cellbake::diff {

struct Side {
    /// Throws an Error for a damaged object cell.
    Side(const loader::BakedMap& baked, Workers& workers);

    const loader::BakedMap& map;
    const Layout& layout;
    loader::CellReader reader;
    ClipStore clips;
    std::map<Cell, CellObjects> objects;
    Contents contents;

    Clips clipsOf(const EntitySprite& sprite) { return clips.place(reader.withAtlases(sprite.parts)); }
};

/// Every cell of the plane that has a file, in the order in which a pack stores them.
std::vector<loader::CellKey> filledCells(const loader::BakedMap& map, int plane);

std::vector<PixelArea> comparePlanes(Side& before, Side& after, Workers& workers);

/// Whether the sprites of two entities show the same at every time, when they are laid on each other.
bool lookAlike(Side& before, const Entity& old, Side& after, const Entity& now);

/// Sorted tiles, covers, and the order in which sprites cover each other. It leaves out the `changed`
/// entities.
std::vector<PixelArea> compareSprites(Side& before, Side& after, const std::vector<Change>& changed,
                                      Workers& workers);

} // namespace cellbake::diff
