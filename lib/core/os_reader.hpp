// The loader's one call to the operating system. It is apart from os.hpp, which a game does not link.
#pragma once

#include <filesystem>
#include <istream>
#include <memory>

namespace cellbake::os {

/// A stream for `seekg`, `tellg` and `read`. While it is open, the file may still be replaced, which
/// `std::ifstream` forbids on Windows. If the file cannot be opened, the stream has failed and `errno` is
/// set.
std::unique_ptr<std::istream> openReplaceable(const std::filesystem::path& path);

} // namespace cellbake::os
