#pragma once

#include <string_view>

namespace cellbake {

std::string_view version();

/// A hash of the code that makes images, so that no other code's images are ever kept as up to date.
std::string_view buildIdentity();

} // namespace cellbake
