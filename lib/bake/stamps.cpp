#include "bake/stamps.hpp"

#include "scene/paint.hpp"

namespace cellbake {

Stamp::Stamp(Image image) : size(image.size) {
    Pixel common = white, partial = 0;
    for (int y = 0; y < size.height; ++y) {
        const Pixel *row = image.row(y), *end = row + size.width;
        Pixel any = 0;
        for (const Pixel* pixel = row; pixel != end; ++pixel) {
            common &= *pixel;
            any |= *pixel;
            partial |= (alphaOf(*pixel) + 1) & 254;
        }
        if (any == transparent)
            continue;
        const Pixel* first = row;
        while (*first == transparent)
            ++first;
        while (end[-1] == transparent)
            --end;
        visible = visible.united({int(first - row), y, int(end - row), y + 1});
    }
    isOpaque = alphaOf(common) == 255;
    hasTranslucency = partial != 0;
    if (!(indexed_ = indexColours(image)))
        image_ = std::move(image);
}

const Pixel* Stamp::pixels(Point at, int width, Buffer<Pixel>& scratch) const {
    if (!indexed_)
        return image_.row(at.y) + at.x;
    scratch.resize(std::max(scratch.size(), std::size_t(width)));
    const std::uint8_t* indices = indexed_->indices.row(at.y) + at.x;
    std::transform(indices, indices + width, scratch.data(),
                   [colours = indexed_->colours.data()](std::uint8_t index) { return colours[index]; });
    return scratch.data();
}

Image Stamp::copy(const Rect& area, bool wrapsX, bool wrapsY) const {
    const auto within = [](int value, int extent, bool wraps) {
        return wraps ? value - floorDiv(value, extent) * extent : std::clamp(value, 0, extent - 1);
    };
    const bool isInside = area.left >= 0 && area.right <= size.width;
    Image image(area.size());
    Buffer<Pixel> scratch;
    for (int y = area.top; y < area.bottom; ++y) {
        const int sourceY = within(y, size.height, wrapsY);
        Pixel* out = image.row(y - area.top);
        if (isInside) {
            std::copy_n(pixels({area.left, sourceY}, area.width(), scratch), area.width(), out);
            continue;
        }
        const Pixel* row = pixels({0, sourceY}, size.width, scratch);
        for (int x = area.left; x < area.right; ++x)
            *out++ = row[within(x, size.width, wrapsX)];
    }
    return image;
}

void Stamps::make(Workers& workers) {
    std::vector<std::uint32_t> pictures;
    for (std::size_t look = 0; look < wanted_.size(); ++look)
        if (wanted_[look])
            for (const LookFrame& frame : art_.looks[look].frames)
                pictures.push_back(frame.picture);
    std::sort(pictures.begin(), pictures.end());
    pictures.erase(std::unique(pictures.begin(), pictures.end()), pictures.end());
    renderPictures(art_, pictures, workers, [&](std::uint32_t index, Image image) { stamps_[index] = Stamp(std::move(image)); });
}

} // namespace cellbake
