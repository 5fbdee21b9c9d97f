#pragma once

#include <string>
#include <string_view>

namespace cellbake::cli {

/// One line that cannot steer a terminal or a CI runner: control characters, and bytes that are not UTF-8,
/// are written as \x1b.
std::string printable(std::string_view text);

/// Throws an Error when some of what was printed did not arrive, as on a full disk.
void requireOutputWritten();

} // namespace cellbake::cli
