#pragma once

#include <array>
#include <string_view>

namespace cellbake {

/// How hard to squeeze a PNG. All are lossless.
enum class Compression { fast, standard, best };

/// As users write them, in the order of the enum.
inline constexpr std::array<std::string_view, 3> compressionNames{"fast", "default", "best"};

} // namespace cellbake
