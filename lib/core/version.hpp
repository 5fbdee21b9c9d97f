#pragma once

#include <string_view>

namespace cellbake {

std::string_view version();

/// A hash of the source code that decides the bytes of an image, so that other code makes the images again.
std::string_view buildIdentity();

} // namespace cellbake
