// The inner loop of composing: copying palette indices from one palette to another.
#pragma once

#include "image/image.hpp"

#include <array>

namespace cellbake {

struct IndexTable {
    std::array<std::uint8_t, 256> indexOf{};
    /// Pixels whose index is below `first` are skipped. Every index of the source is below `end`.
    int first = 0, end = 0;
};

/// Copies the part `from` of `source`, through `table`, to `target` at `to`. It must lie inside both.
void copyIndices(Raster<std::uint8_t>& target, Point to, const Raster<std::uint8_t>& source, const Rect& from,
                 const IndexTable& table);

} // namespace cellbake
