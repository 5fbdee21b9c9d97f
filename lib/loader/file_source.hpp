// Where a map's files come from. An engine that keeps its assets elsewhere supplies a FileSource of its own.
#pragma once

#include "core/file_source.hpp"

#include <memory>

namespace cellbake::loader {

using cellbake::FileSource;
using cellbake::FolderSource;

/// A baked folder, or a pack if `path` is a file. A pack stays open, so replacing it disturbs no reader.
std::shared_ptr<const FileSource> openBaked(const Path& path);

} // namespace cellbake::loader
