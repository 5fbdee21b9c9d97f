// How Tiled draws one tile, and the table in which equal results are kept once.
#pragma once

#include "core/limits.hpp"
#include "scene/layer_state.hpp"
#include "scene/scene.hpp"
#include "scene/tile_images.hpp"

#include <unordered_map>
#include <unordered_set>

namespace cellbake {

/// Running totals of the pixels that a scene needs decoded and painted. Maps used as images count too.
struct PixelBudgets {
    Budget decoded{limits::decodedPixels, "px in its images", "bake it in parts"};
    Budget cutouts{limits::cutoutPixels, "px in tiles and images that differ", "bake it in parts"};
    Budget resized{limits::resizedPixels, "px in resized or turned tiles that differ",
                   "give its tile objects fewer or smaller sizes"};
    Budget frames{limits::frames, "frames in its tiles and tile objects", "shorten the animations"};
    Budget drawn{limits::drawnPixels, "px to draw", "bake it in parts"};
    Budget painted{limits::paintedPixels, "px to draw in maps that are used as images", "make those smaller"};
};

/// Throws a TileFault when that takes the total past its limit.
inline void spend(Budget& budget, std::size_t amount) {
    if (!budget.spend(amount))
        throw TileFault(budget.refusal());
}

/// A tile in a box. On a layer the box has the size of the tile or of the grid; for a tile object it has the
/// object's size.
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
    /// With `animates` false, an animated tile shows its own image in place of its frames.
    LookMaker(Art& art, TileImages& images, PixelBudgets& budgets, bool animates)
        : art_(art), images_(images), budgets_(budgets), animates_(animates) {}

    /// Throws when the tileset has no such tile.
    Size imageSize(const tiled::TileRef& tile);

    /// The first `most` tiles of a tileset whose images are there.
    std::vector<int> tileIdsOf(const tiled::Tileset& tileset, int most);

    /// Nothing when it covers no pixel.
    std::optional<Sprite> tileSprite(const TilePlacement& placement, const LayerState& state);
    std::optional<Sprite> imageSprite(const tiled::ImageRef& reference, const LayerState& state);
    /// Like `tileSprite`, but a resized or turned tile is moved to bring `anchor` onto a whole pixel. Each
    /// fraction of a pixel would otherwise need its own frames in the atlas.
    std::optional<Sprite> entitySprite(TilePlacement placement, Vec2 anchor, const LayerState& state);

    /// Counts a sprite that goes into a plane toward the limit.
    void countDrawn(const Sprite& sprite) { spend(budgets_.drawn, art_.looks[sprite.look].size.area()); }

private:
    struct PlacedFrame {
        TileImage image;
        Affine toWorld;
        int milliseconds;
    };

    std::optional<Sprite> makeSprite(std::vector<PlacedFrame> frames, bool loops, const LayerState& state);

    void countNew(const Cutout& cutout);

    Art& art_;
    TileImages& images_;
    PixelBudgets& budgets_;
    bool animates_;
    std::unordered_set<Hash> countedImages_;
    std::unordered_map<Hash, std::uint32_t> cutoutIndex_, lookIndex_;
};

[[noreturn]] void failPosition();

/// Throws a TileFault when the box lies past the limit of coordinates.
inline void checkPosition(const Box& box) {
    constexpr double limit = limits::coordinate;
    if (!(box.min.x >= -limit && box.min.y >= -limit && box.max.x <= limit && box.max.y <= limit))
        failPosition();
}

} // namespace cellbake
