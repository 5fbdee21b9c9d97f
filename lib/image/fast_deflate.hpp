// A deflate (RFC 1951) for images. It is as fast as ISA-L's, whose bytes differ between x86-64 and ARM.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace cellbake {

/// Appends a whole stream, without zlib's header and checksum.
void appendFastDeflate(std::string& out, std::span<const std::uint8_t> bytes);

/// The bits are in the order in which deflate writes them: the lowest first.
struct HuffmanCode {
    std::uint32_t bits = 0, length = 0;
};

/// A canonical code for each symbol whose count is above 0, none longer than `longest` bits. At least two
/// symbols get one, since some readers refuse a code that is not complete.
std::vector<HuffmanCode> huffmanCodes(std::span<const std::uint32_t> counts, std::uint32_t longest);

} // namespace cellbake
