// Reads any PNG, through libdeflate. It is all the image decoding that a game needs.
#pragma once

#include "image/image.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace cellbake::png {

/// Nothing when the bytes do not start as a PNG.
std::optional<Size> headerSize(std::string_view bytes);

/// Throws an Error that blames the file `name` when the PNG is damaged or past the limits.
/// When the `needed` parts are given, the pixels outside them may be anything.
Image decode(std::string_view bytes, const std::string& name, std::span<const Rect> needed = {});

struct Indices {
    Raster<std::uint8_t> values;
    std::array<Pixel, 256> palette;
};

/// As `decode`, in a quarter of the memory. Nothing when the PNG has no palette, or is interlaced.
std::optional<Indices> decodeIndices(std::string_view bytes, const std::string& name);

} // namespace cellbake::png
