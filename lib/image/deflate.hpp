#pragma once

#include "core/compression.hpp"

#include <cstdint>
#include <span>
#include <string>

namespace cellbake {

/// A zlib stream.
std::string deflate(std::span<const std::uint8_t> bytes, Compression compression);

/// Changes when an upgrade of a library could change what `deflate` gives.
std::string deflateVersion();

} // namespace cellbake
