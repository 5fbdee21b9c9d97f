#pragma once

#include "core/error.hpp"
#include "core/limits.hpp"

#include <fmt/format.h>

#include <string>

namespace cellbake {

/// Throws for an image that is too large to decode. `name` is the file to blame.
inline void checkImageLimits(Size size, const std::string& name) {
    if (!limits::allowsImage(size))
        throw Error(
            name, fmt::format("the image is {}x{}, past the limit of {} px a side and {} px in all; split it",
                              size.width, size.height, limits::imageSide, limits::imagePixels));
}

} // namespace cellbake
