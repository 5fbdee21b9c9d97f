// Whole numbers in few bytes: seven bits to a byte, the lowest first. The top bit says that more follow.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cellbake {

inline void appendLeb128(std::string& bytes, std::uint64_t number) {
    for (; number >= 128; number >>= 7)
        bytes += char(number | 128);
    bytes += char(number);
}

/// Takes a number off the front. Nothing when it is cut short, longer than nine bytes, or above `most`.
inline std::optional<std::uint64_t> takeLeb128(std::string_view& bytes, std::uint64_t most) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 63 && !bytes.empty(); shift += 7) {
        const auto byte = std::uint8_t(bytes.front());
        bytes.remove_prefix(1);
        number |= std::uint64_t(byte & 127) << shift;
        if (byte < 128)
            return number <= most ? std::optional(number) : std::nullopt;
    }
    return std::nullopt;
}

/// 0, -1, 1, -2 become 0, 1, 2, 3, so that a small number is short whatever its sign.
inline std::uint64_t toZigzag(std::int64_t number) {
    return std::uint64_t(number < 0 ? -2 * number - 1 : 2 * number);
}
inline std::int64_t fromZigzag(std::uint64_t number) {
    return number & 1 ? -std::int64_t(number >> 1) - 1 : std::int64_t(number >> 1);
}

} // namespace cellbake
