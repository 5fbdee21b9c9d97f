// Undoes the filters of a PNG's rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace cellbake::png {

/// `rows` holds a filter byte and `stride` bytes for each row, and one spare byte. It is left with the plain
/// rows, packed at its start. Of each row only the first `wanted` bytes are done, which must not grow from
/// row to row. `step` is the number of bytes in a pixel, rounded up. False when a filter is unknown.
bool unfilter(std::uint8_t* rows, std::size_t stride, std::size_t step, std::span<const std::size_t> wanted);

} // namespace cellbake::png
