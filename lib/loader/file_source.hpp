#pragma once

#include "core/file_source.hpp"

#include <memory>

namespace cellbake::loader {

/// A baked folder, or a pack if `path` is a file. A pack stays open, so replacing it disturbs no reader.
std::shared_ptr<const FileSource> openBaked(const Path& path);

} // namespace cellbake::loader
