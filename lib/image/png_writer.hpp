// Lossless PNG in the smallest form that fits: a palette of 1 to 8 bits, RGB or RGBA.
#pragma once

#include "core/compression.hpp"
#include "image/palette.hpp"

#include <string>

namespace cellbake {

/// A cell shows the same tiles many times. A pack's page shows each once.
enum class Tiles { repeat, differ };

std::string encodePng(const IndexedImage& image, Compression compression, Tiles tiles = Tiles::repeat);
std::string encodePng(const Image& image, Compression compression, Tiles tiles = Tiles::repeat);

} // namespace cellbake
