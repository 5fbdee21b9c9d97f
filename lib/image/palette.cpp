#include "image/palette.hpp"

namespace cellbake {

std::optional<IndexedImage> indexColours(const Image& image) {
    Palette palette;
    Raster<std::uint8_t> indices(image.size);
    std::uint8_t* out = indices.values.data();
    for (const Pixel pixel : image.values) {
        const int index = palette.indexOf(pixel);
        if (index == Palette::full)
            return std::nullopt;
        *out++ = std::uint8_t(index);
    }
    return IndexedImage{std::move(indices), palette.colours()};
}

} // namespace cellbake
