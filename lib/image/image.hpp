#pragma once

#include "core/buffer.hpp"
#include "core/space.hpp"

#include <bit>
#include <cstdint>

namespace cellbake {

static_assert(std::endian::native == std::endian::little, "a Pixel is read as the bytes R, G, B, A");

/// sRGB with straight alpha. In memory: R, G, B, A.
using Pixel = std::uint32_t;

constexpr Pixel rgba(unsigned red, unsigned green, unsigned blue, unsigned alpha = 255) {
    return red | green << 8 | blue << 16 | alpha << 24;
}
/// 0 red, 1 green, 2 blue, 3 alpha.
constexpr unsigned channelOf(Pixel pixel, int channel) {
    return pixel >> (8 * channel) & 255;
}
constexpr unsigned alphaOf(Pixel pixel) {
    return pixel >> 24;
}

inline constexpr Pixel transparent = 0;
inline constexpr Pixel white = rgba(255, 255, 255);

/// Rows from the top, with no padding.
template <class Value>
struct Raster {
    Size size;
    Buffer<Value> values;

    Raster() = default;
    /// The values are left unset.
    explicit Raster(Size extent) : size(extent), values(extent.area()) {}
    Raster(Size extent, Value fill) : Raster(extent) { std::fill(values.begin(), values.end(), fill); }

    bool operator==(const Raster&) const = default;
    Rect rect() const { return Rect::at({}, size); }
    Value* row(int y) { return values.data() + std::size_t(y) * std::size_t(size.width); }
    const Value* row(int y) const { return values.data() + std::size_t(y) * std::size_t(size.width); }
    Value& at(int x, int y) { return row(y)[x]; }
    Value at(int x, int y) const { return row(y)[x]; }
};

using Image = Raster<Pixel>;

inline bool isOpaque(const Image& image) {
    Pixel common = white;
    for (const Pixel pixel : image.values)
        common &= pixel;
    return alphaOf(common) == 255;
}

} // namespace cellbake
