// Sorts a scene's sprites into cells, and tells from fingerprints alone which cells could have changed.
#pragma once

#include "scene/scene.hpp"

namespace cellbake {

/// The sprites of one plane of one cell.
struct Slice {
    Cell cell;
    std::size_t plane = 0;
    /// Those of the plane's sprites that reach the cell or its bleed, in draw order.
    std::vector<std::uint32_t> sprites;
    /// A hash of all that decides the PNG. It is equal for slices that look alike, wherever they lie.
    Hash fingerprint = 0;
    /// Positions in `sprites`: those that `mustLift`, and the still ones whose rectangles may cover them.
    std::vector<std::uint32_t> moving;
};

class Slices {
public:
    Slices(const Scene& source, Workers& workers);

    const Scene& scene;
    std::vector<Slice> all; ///< By plane, then row, then column.
    /// Every fingerprint starts from this hash of cellbake's own code and of the options that shape images,
    /// so a change to either makes all files out of date.
    Hash setup;
    /// A hash of all that decides the .anim files and their atlases.
    Hash animationFingerprint = 0;

    Rect rectOf(const Slice& slice) const { return Grid{scene.options.cell}.rectOf(slice.cell); }
    /// With the bleed.
    Rect imageRectOf(const Slice& slice) const { return rectOf(slice).grown(scene.options.bleed); }
    std::string pictureNameOf(const Slice& slice) const {
        return pictureName(slice.cell, scene.layout.planes[slice.plane].name);
    }
    const Sprite& spriteAt(const Slice& slice, std::size_t position) const {
        return scene.planes[slice.plane][slice.sprites[position]];
    }
    const DrawKey* coverKeyAt(const Slice& slice, std::size_t position) const {
        return scene.covers[slice.plane].empty() ? nullptr
                                                 : scene.coverKey(slice.plane, slice.sprites[position]);
    }
    /// Whether a sprite cannot be in the picture, whatever lies under it.
    bool mustLift(const Slice& slice, std::size_t position) const {
        return scene.art.looks[spriteAt(slice, position).look].isAnimated() || coverKeyAt(slice, position);
    }

private:
    void addPlane(std::size_t plane);
    void findMoving(Slice& slice) const;
};

} // namespace cellbake
