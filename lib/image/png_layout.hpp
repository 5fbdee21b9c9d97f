// What the PNG reader and writer both need from the specification.
#pragma once

#include "core/space.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace cellbake::png {

inline constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

enum ColourType : std::uint8_t { truecolour = 2, indexed = 3, truecolourAlpha = 6 };
enum Filter : std::uint8_t { none, sub, up, average, paeth };

/// A subset of the pixels: from `first`, every `step`th along each axis.
struct Pass {
    Point first, step;

    Size sizeIn(Size image) const {
        return {(image.width - first.x + step.x - 1) / step.x,
                (image.height - first.y + step.y - 1) / step.y};
    }
};
inline constexpr Pass everyPixel{{0, 0}, {1, 1}};
inline constexpr std::array<Pass, 7> adam7{{{{0, 0}, {8, 8}},
                                            {{4, 0}, {8, 8}},
                                            {{0, 4}, {4, 8}},
                                            {{2, 0}, {4, 4}},
                                            {{0, 2}, {2, 4}},
                                            {{1, 0}, {2, 2}},
                                            {{0, 1}, {1, 2}}}};

inline void appendBigEndian(std::string& out, std::size_t value) {
    for (int shift = 24; shift >= 0; shift -= 8)
        out += char(value >> shift);
}

inline void appendChunk(std::string& out, std::string_view type, std::string_view body) {
    appendBigEndian(out, body.size());
    const std::size_t start = out.size();
    out.append(type).append(body);
    appendBigEndian(out, libdeflate_crc32(0, out.data() + start, out.size() - start));
}

/// Whichever of the three is nearest to left + above - corner, in a form that needs no branch.
inline std::uint8_t paethPredictor(std::uint8_t left, std::uint8_t above, std::uint8_t corner) {
    const auto turningPoint = std::int16_t(3 * corner - left - above);
    const std::int16_t low = std::min(left, above), high = std::max(left, above);
    const std::int16_t unlessHigh = high <= turningPoint ? low : std::int16_t(corner);
    return std::uint8_t(turningPoint <= low ? high : unlessHigh);
}

} // namespace cellbake::png
