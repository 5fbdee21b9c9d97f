#pragma once

#include <string_view>

namespace cellbake {

std::string_view version();

/// A hash of cellbake's source code. It is in every fingerprint, so another version makes all files again.
std::string_view buildIdentity();

} // namespace cellbake
