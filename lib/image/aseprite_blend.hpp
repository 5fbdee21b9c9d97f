// Aseprite's blend modes. They round in another way than Qt's in blend.hpp, and there are more of them.
#pragma once

#include "image/image.hpp"

namespace cellbake::aseprite {

/// By their numbers in a file.
enum class Mode : std::uint16_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    colorDodge,
    colorBurn,
    hardLight,
    softLight,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide
};

/// `value` times `factor` / 255, to the nearest.
constexpr int scaled(int value, int factor) {
    const int product = value * factor + 128;
    return (product + (product >> 8)) >> 8;
}

/// `opacity` is from 0 to 255. An unknown mode counts as normal.
Pixel blend(Pixel source, Pixel backdrop, Mode mode, int opacity);

} // namespace cellbake::aseprite
