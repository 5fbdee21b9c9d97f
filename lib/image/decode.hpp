// Reads PNG, JPEG, GIF, BMP, TGA, WebP and Aseprite, for the tools. `name` is the file to blame in an Error.
#pragma once

#include "image/image.hpp"

#include <string>
#include <string_view>

namespace cellbake {

/// From the header alone. Throws for a size past the limits.
Size imageSize(std::string_view bytes, const std::string& name);

/// When the `needed` parts are given, the pixels outside them may be anything.
Image decodeImage(std::string_view bytes, const std::string& name, std::span<const Rect> needed = {});

} // namespace cellbake
