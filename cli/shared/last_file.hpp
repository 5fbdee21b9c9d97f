#pragma once

#include "core/files.hpp"
#include "format/names.hpp"

namespace cellbake::cli {

/// The file that a bake replaces last: the manifest of a folder, or the pack itself.
inline Path lastFileOf(const Path& output) {
    std::error_code ignored;
    return is_regular_file(output, ignored) ? output : output / manifestName;
}

} // namespace cellbake::cli
