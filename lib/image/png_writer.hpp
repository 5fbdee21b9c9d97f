// Lossless PNG in the smallest form that fits: a palette of 1 to 8 bits, RGB or RGBA.
#pragma once

#include "core/compression.hpp"
#include "image/palette.hpp"

#include <string>

namespace cellbake {

std::string encodePng(const IndexedImage& image, Compression compression);
std::string encodePng(const Image& image, Compression compression);

} // namespace cellbake
