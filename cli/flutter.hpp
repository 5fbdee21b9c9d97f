#pragma once

#include "core/files.hpp"

namespace cellbake::cli {

/// The nearest folder, from `start` up, that holds a pubspec.yaml.
inline std::optional<Path> findFlutterRoot(const Path& start) {
    for (const Path& folder : selfAndParents(start))
        if (std::error_code ignored; exists(folder / "pubspec.yaml", ignored))
            return folder;
    return std::nullopt;
}

} // namespace cellbake::cli
