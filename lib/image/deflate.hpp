#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace cellbake {

/// Each step is several times slower than the last, for about a tenth fewer bytes.
enum class Effort { quickest, quick, greatest };

/// A zlib stream.
std::string deflate(std::span<const std::uint8_t> bytes, Effort effort);

/// Changes when an upgrade of a library could change what `deflate` gives.
std::string deflateVersion();

} // namespace cellbake
