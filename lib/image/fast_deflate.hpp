// A deflate (RFC 1951) for images. It is as fast as ISA-L's, whose bytes differ between x86-64 and ARM.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace cellbake {

/// Appends a whole stream, without zlib's header and checksum.
void appendFastDeflate(std::string& out, std::span<const std::uint8_t> bytes);

} // namespace cellbake
