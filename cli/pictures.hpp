#pragma once

#include "core/error.hpp"
#include "core/files.hpp"
#include "format/names.hpp"
#include "image/png_writer.hpp"

namespace cellbake::cli {

/// For `render` and `verify --picture`.
inline void writePicture(const Path& path, const Image& image) {
    const Path folder = absolutePath(path).parent_path();
    if (parseFileName(utf8(path.filename())) && std::filesystem::exists(folder / manifestName))
        throw Error(displayName(path), "is a name that the baked folder uses; choose another");
    createFolders(folder);
    writeFile(path, encodePng(image, Compression::standard));
}

} // namespace cellbake::cli
