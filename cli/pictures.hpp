#pragma once

#include "image/png_writer.hpp"
#include "shared/side_files.hpp"

namespace cellbake::cli {

/// For `render` and `verify --picture`.
inline void writePicture(const Path& path, const Image& image, const std::set<Path>& filesRead = {}) {
    writeSideFile(path, SideFile::picture, encodePng(image, Compression::standard), filesRead);
}

} // namespace cellbake::cli
