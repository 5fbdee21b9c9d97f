#include "compose/bitmaps.hpp"

#include "image/blend.hpp"
#include "image/recolour.hpp"
#include "scene/paint.hpp"

namespace cellbake {
namespace {

template <class Test>
Rect boundsOf(const Image& image, Test test) {
    Rect bounds;
    for (int y = 0; y < image.size.height; ++y) {
        const Pixel *row = image.row(y), *first = row, *end = row + image.size.width;
        unsigned any = 0;
        for (const Pixel* pixel = row; pixel != end; ++pixel)
            any |= unsigned(test(*pixel));
        if (any == 0)
            continue;
        while (!test(*first))
            ++first;
        while (!test(end[-1]))
            --end;
        bounds = bounds.united({int(first - row), y, int(end - row), y + 1});
    }
    return bounds;
}

/// Moves the opaque colours to the end of the palette, and gives the number of the others.
int putOpaqueLast(IndexedImage& image) {
    const auto letsThrough = [](Pixel colour) { return alphaOf(colour) != 255; };
    std::vector<Pixel> sorted = image.colours;
    const auto firstOpaque =
        std::stable_partition(sorted.begin(), sorted.end(), letsThrough) - sorted.begin();
    if (sorted == image.colours)
        return int(firstOpaque);
    IndexTable table{{}, 0, int(sorted.size())};
    int nextClear = 0, nextOpaque = int(firstOpaque);
    for (int i = 0; i < table.end; ++i)
        table.indexOf[i] = std::uint8_t(letsThrough(image.colours[i]) ? nextClear++ : nextOpaque++);
    copyIndices(image.indices, {}, image.indices, image.indices.rect(), table);
    image.colours = std::move(sorted);
    return int(firstOpaque);
}

} // namespace

Bitmap::Bitmap(Image image) : size(image.size), visible(image.rect()), indexed_(indexColours(image)) {
    isOpaque = cellbake::isOpaque(image);
    if (!isOpaque) {
        visible = boundsOf(image, [](Pixel pixel) { return pixel != transparent; });
        translucent = boundsOf(image, [](Pixel pixel) { return isTranslucent(pixel); });
    }
    if (indexed_)
        firstOpaque = putOpaqueLast(*indexed_);
    else
        image_ = std::move(image);
}

const Pixel* Bitmap::pixels(Point at, int width, Buffer<Pixel>& scratch) const {
    if (!indexed_)
        return image_.row(at.y) + at.x;
    scratch.resize(std::max(scratch.size(), std::size_t(width)));
    const std::uint8_t* indices = indexed_->indices.row(at.y) + at.x;
    std::transform(indices, indices + width, scratch.data(),
                   [colours = indexed_->colours.data()](std::uint8_t index) { return colours[index]; });
    return scratch.data();
}

Image Bitmap::copy(const Rect& area, bool wrapsX, bool wrapsY) const {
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

Bitmaps::Bitmaps(const Art& art, const std::vector<bool>& wanted, Workers& workers)
    : art_(art), bitmaps_(art.cutouts.size()) {
    std::vector<std::uint32_t> cutouts;
    for (std::size_t look = 0; look < wanted.size(); ++look)
        if (wanted[look])
            for (const LookFrame& frame : art_.looks[look].frames)
                cutouts.push_back(frame.cutout);
    std::sort(cutouts.begin(), cutouts.end());
    cutouts.erase(std::unique(cutouts.begin(), cutouts.end()), cutouts.end());
    paintCutouts(art_, cutouts, workers,
                 [&](std::uint32_t index, Image image) { bitmaps_[index] = Bitmap(std::move(image)); });
}

} // namespace cellbake
