#include "image/palette.hpp"

namespace cellbake {

bool Palette::addAll(const std::vector<Pixel>& colours) {
    const auto fits = [this](Pixel colour) { return indexOf(colour) != full; };
    if (count_ + colours.size() <= colours_.size())
        return std::all_of(colours.begin(), colours.end(), fits);
    const Palette before = *this;
    if (std::all_of(colours.begin(), colours.end(), fits))
        return true;
    *this = before;
    return false;
}

std::optional<IndexedImage> indexColours(const Image& image) {
    Palette palette;
    Raster<std::uint8_t> indices(image.size);
    std::uint8_t* out = indices.values.data();
    // The last colour seen for each hash. Most pixels then take one look-up, with a branch that is easy to
    // predict.
    constexpr int bits = 8;
    std::array<std::pair<Pixel, std::uint8_t>, 1 << bits> recent;
    recent.fill({image.values.front(), palette.indexOf(image.values.front())});
    for (const Pixel pixel : image.values) {
        auto& [colour, known] = recent[pixel * 0x9E3779B1U >> (32 - bits)];
        if (colour != pixel) {
            const int index = palette.indexOf(pixel);
            if (index == Palette::full)
                return std::nullopt;
            colour = pixel;
            known = std::uint8_t(index);
        }
        *out++ = known;
    }
    return IndexedImage{std::move(indices), palette.colours()};
}

} // namespace cellbake
