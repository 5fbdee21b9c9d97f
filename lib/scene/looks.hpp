// How Tiled draws one tile, and the table in which equal results are kept once.
#pragma once

#include "scene/layer_state.hpp"
#include "scene/scene.hpp"
#include "scene/tile_images.hpp"

#include <unordered_map>

namespace cellbake {

/// A tile in a box, which is its own size or the grid's on a layer, and the object's size for an object.
struct TilePlacement {
    tiled::TileRef tile;
    Vec2 box;
    Affine boxToWorld; ///< From the top-left of the box.
    bool isHexagonal = false;

    /// For a frame of `imageSize`, with the fill mode, the tile offset and the flips.
    Affine imageToWorld(Size imageSize) const;
};

class LookMaker {
public:
    LookMaker(Art& art, TileImages& images) : art_(art), images_(images) {}

    /// Throws when the tileset has no such tile.
    Size imageSize(const tiled::TileRef& tile);

    /// Nothing when it covers no pixel.
    std::optional<Sprite> tileSprite(const TilePlacement& placement, const LayerState& state);
    std::optional<Sprite> imageSprite(const tiled::ImageRef& reference, const LayerState& state);

private:
    struct PlacedFrame {
        TileImage image;
        Affine toWorld;
        int milliseconds;
    };

    std::optional<Sprite> makeSprite(std::vector<PlacedFrame> frames, bool loops, const LayerState& state);

    Art& art_;
    TileImages& images_;
    std::unordered_map<Hash, std::uint32_t> cutoutIndex_, lookIndex_;
};

/// Throws a TileFault when the box lies past the limit of coordinates.
inline void checkPosition(const Box& box) {
    if (!(std::max({-box.min.x, -box.min.y, box.max.x, box.max.y}) <= limits::coordinate))
        throw TileFault("it lies past the limit of ±" + std::to_string(limits::coordinate) + " px");
}

} // namespace cellbake
