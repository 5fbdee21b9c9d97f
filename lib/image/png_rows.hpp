// Lays an image out as the rows that a PNG compresses.
#pragma once

#include "image/image.hpp"

namespace cellbake::png {

/// `depth` is 1, 2, 4 or 8 bits. The rows are not filtered, which suits palettes best.
Buffer<std::uint8_t> indexedRows(const Raster<std::uint8_t>& indices, int depth);

enum class RowOrder {
    plain,
    /// Adam7. Its passes skip rows, which brings a tile within deflate's 32 KiB of the same tile above it.
    interlaced,
    /// With the Paeth filter, for painted art.
    filtered,
};

/// The rows from `top` to `bottom`, as an image of their own with 3 or 4 `channels`.
Buffer<std::uint8_t> truecolourRows(const Image& image, int top, int bottom, std::size_t channels,
                                    RowOrder order);

} // namespace cellbake::png
