#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace cellbake {

/// Each is several times slower than the one before.
enum class Effort { quickest, quick, greatest };

/// A zlib stream.
std::string deflate(std::span<const std::uint8_t> bytes, Effort effort);

/// Without zlib's header and checksum, as in a ZIP entry.
std::string rawDeflate(std::span<const std::uint8_t> bytes, Effort effort);

/// Changes when an upgrade of a library could change what `deflate` gives.
std::string deflateVersion();

} // namespace cellbake
