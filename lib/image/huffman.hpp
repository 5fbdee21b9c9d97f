#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace cellbake {

/// The bits are in the order in which deflate writes them: the lowest first.
struct HuffmanCode {
    std::uint32_t bits = 0, length = 0;
};

/// A canonical code for each symbol whose count is above 0, none longer than `longest` bits. At least two
/// symbols get one, since some readers refuse a code that is not complete.
std::vector<HuffmanCode> huffmanCodes(std::span<const std::uint32_t> counts, std::uint32_t longest);

} // namespace cellbake
