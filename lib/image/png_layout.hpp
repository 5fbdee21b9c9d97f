// What the PNG reader and writer both need from the specification.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace cellbake::png {

inline constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

enum ColourType : std::uint8_t { truecolour = 2, indexed = 3, truecolourAlpha = 6 };
enum Filter : std::uint8_t { none, sub, up, average, paeth };

inline std::uint8_t paethPredictor(std::uint8_t left, std::uint8_t above, std::uint8_t corner) {
    const auto toLeft = std::int16_t(std::abs(above - corner)),
               toAbove = std::int16_t(std::abs(left - corner)),
               toCorner = std::int16_t(std::abs(left + above - 2 * corner));
    const std::uint8_t other = toAbove <= toCorner ? above : corner;
    return toLeft <= toAbove && toLeft <= toCorner ? left : other;
}

} // namespace cellbake::png
