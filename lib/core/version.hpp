#pragma once

#include <string_view>

namespace cellbake {

std::string_view version();

/// A hash of the code that makes the files, so that no other code's files are ever kept as up to date.
std::string_view buildIdentity();

} // namespace cellbake
