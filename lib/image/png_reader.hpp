// The kinds of PNG that tilesets and cells are, read through libdeflate. Decoding sheets with stb_image
// would be the largest cost of a build, and it checks no checksum, so it takes a torn file for good.
#pragma once

#include "image/image.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace cellbake::png {

/// Nothing when the bytes do not start as a PNG.
std::optional<Size> headerSize(std::string_view bytes);

/// Throws for any torn PNG. Gives nothing for a whole one that is grey, 16-bit, interlaced or colour-keyed.
std::optional<Image> decodeCommon(std::string_view bytes, const std::string& name);

} // namespace cellbake::png
