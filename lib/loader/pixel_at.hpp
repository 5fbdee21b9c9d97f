#pragma once

#include "core/limits.hpp"

namespace cellbake::loader {

/// Clamps to the limit of coordinates: a camera may be anywhere, but nothing is baked out there.
inline Point pixelAt(Vec2 point) {
    const auto whole = [](double value) {
        return int(std::fmax(-limits::coordinate, std::fmin(std::floor(value), limits::coordinate)));
    };
    return {whole(point.x), whole(point.y)};
}

} // namespace cellbake::loader
