#pragma once

#include "scene/looks.hpp"
#include "scene/outline_budget.hpp"

namespace cellbake {

/// Gathers the layout's tilesets, by whose names a game knows its tiles.
class TilesetList {
public:
    TilesetList(Scene& scene, LookMaker& looks, OutlineBudget& budget)
        : scene_(scene), looks_(looks), budget_(budget) {}

    /// Lists the tileset, unless a map has brought it or its like before.
    TilesetEntry& add(const tiled::Tileset& tileset);
    TileId identify(const tiled::TileRef& tile);
    /// Lists the frames of an animated tile if they say anything that it does not, and tells whether they do.
    bool addFrames(const tiled::TileRef& tile);

private:
    TileFrame frameOf(const tiled::TileRef& shown, int milliseconds);

    Scene& scene_;
    LookMaker& looks_;
    OutlineBudget& budget_;
    std::map<const tiled::Tileset*, std::size_t> indices_;
    std::map<Hash, std::size_t> alike_;
    std::set<std::string> names_;
    std::map<std::pair<const tiled::Tileset*, int>, bool> hasFrames_;
};

} // namespace cellbake
