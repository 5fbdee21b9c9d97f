// The pixels of each distinct cutout, with its colours and opacity worked out once.
#pragma once

#include "image/palette.hpp"
#include "scene/scene.hpp"

namespace cellbake {

class Bitmap {
public:
    Bitmap() = default;
    explicit Bitmap(Image image);

    Size size;
    Rect visible;     ///< Holds all pixels that are not transparent.
    Rect translucent; ///< Holds all pixels that are neither transparent nor opaque.
    bool isOpaque = false;
    int firstOpaque = 0; ///< In the palette of `indexed`, whose opaque colours come last.
    /// Null when there are more than 256 colours.
    const IndexedImage* indexed() const { return indexed_ ? &*indexed_ : nullptr; }

    /// `width` pixels of a row, from `at`. The result may point into `scratch`.
    const Pixel* pixels(Point at, int width, Buffer<Pixel>& scratch) const;

    /// `area` may reach past the bitmap. Its edge pixels are then repeated, or it wraps round.
    Image copy(const Rect& area, bool wrapsX = false, bool wrapsY = false) const;

private:
    std::optional<IndexedImage> indexed_;
    Image image_;
};

/// The bitmaps of a scene, by the index of their cutout.
class Bitmaps {
public:
    /// Decodes the images that the `wanted` looks need, and only those. Throws when one is damaged.
    Bitmaps(const Art& art, const std::vector<bool>& wanted, Workers& workers);

    const Bitmap& operator[](std::uint32_t cutout) const { return bitmaps_[cutout]; }
    const Bitmap& stillOf(std::uint32_t look) const {
        return bitmaps_[art_.looks[look].frames.front().cutout];
    }

private:
    const Art& art_;
    std::vector<Bitmap> bitmaps_;
};

} // namespace cellbake
