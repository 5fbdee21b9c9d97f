#pragma once

#include "format/side_files.hpp"
#include "image/png_writer.hpp"

namespace cellbake::cli {

/// For `render`, `--picture` and `--screenshot`.
inline void writePicture(const Path& path, const Image& image, const std::set<Path>& filesRead = {}) {
    writeSideFile(path, SideFile::picture, encodePng(image, Compression::standard), filesRead);
}

} // namespace cellbake::cli
