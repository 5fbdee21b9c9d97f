#pragma once

#include "core/unicode.hpp"
#include "image/png_writer.hpp"
#include "shared/side_files.hpp"

namespace cellbake::cli {

/// For `render` and `--picture`.
inline void writePicture(const Path& path, const Image& image, const std::set<Path>& filesRead = {}) {
    writeSideFile(path, SideFile::picture, encodePng(image, Compression::standard), filesRead);
}

/// Where one map of a batch is drawn: `review.png` gives `review-town.png`, and any other path is a folder.
inline Path pictureOfMap(const Path& picture, const std::string& mapName) {
    const Path name = pathFromUtf8(mapName + ".png");
    if (folded(utf8(picture.extension())) != ".png")
        return picture / name;
    return (picture.parent_path() / picture.stem()).concat("-") += name;
}

} // namespace cellbake::cli
