#pragma once

#include "core/limits.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace cellbake::cli {

/// "352x288". A side that is absurdly large is clamped, so that the caller's own range check names it.
inline std::optional<Size> parseSize(std::string_view text) {
    const std::size_t times = text.find_first_of("xX");
    if (times == std::string_view::npos)
        return std::nullopt;
    const auto width = parseInteger(text.substr(0, times)), height = parseInteger(text.substr(times + 1));
    if (!width || !height)
        return std::nullopt;
    const auto side = [](std::int64_t n) { return int(std::clamp<std::int64_t>(n, 0, limits::coordinate)); };
    return Size{side(*width), side(*height)};
}

} // namespace cellbake::cli
