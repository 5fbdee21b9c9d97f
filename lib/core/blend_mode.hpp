#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace cellbake {

enum class BlendMode {
    normal,
    add,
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
    exclusion
};

/// Tiled's names, in the order of the enum.
inline constexpr std::array<std::string_view, 13> blendModeNames{
    "normal",      "add",        "multiply",   "screen",     "overlay",    "darken",   "lighten",
    "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion"};

inline std::string_view nameOf(BlendMode mode) {
    return blendModeNames.at(std::size_t(mode));
}

/// As in Tiled, an unknown name means normal.
inline BlendMode blendModeNamed(std::string_view name) {
    const auto index = std::find(blendModeNames.begin(), blendModeNames.end(), name) - blendModeNames.begin();
    return index == std::ssize(blendModeNames) ? BlendMode::normal : BlendMode(index);
}

} // namespace cellbake
