#include "compose/canvas.hpp"

#include "image/blend.hpp"
#include "image/recolour.hpp"

namespace cellbake {
namespace {

using Byte = std::uint8_t;

class IndexedCanvas {
public:
    IndexedCanvas(Size size, bool isCovered) : indices_(size, 0) {
        if (!isCovered)
            palette_.indexOf(transparent);
    }

    /// False when the palette is full.
    bool paint(const Stroke& stroke) {
        const Bitmap& bitmap = *stroke.bitmap;
        const IndexedImage& source = *bitmap.indexed();
        const Rect part = stroke.area.moved(-stroke.at);
        // A part of a large image must not fill the palette with colours that it does not show.
        std::array<bool, 256> isShown{};
        if (source.colours.size() > 32 && part != bitmap.visible)
            for (int y = part.top; y < part.bottom; ++y)
                std::for_each_n(source.indices.row(y) + part.left, part.width(),
                                [&](Byte i) { isShown[i] = true; });
        else
            isShown.fill(true);
        IndexTable table{{}, bitmap.firstOpaque, int(source.colours.size())};
        for (int i = table.first; i < table.end; ++i) {
            const int index = isShown[i] ? palette_.indexOf(source.colours[i]) : 0;
            if (index == Palette::full)
                return false;
            table.indexOf[i] = Byte(index);
        }
        copyIndices(indices_, stroke.area.corner(), source.indices, part, table);
        return blendTranslucent(stroke);
    }

    IndexedImage finish() { return {std::move(indices_), palette_.colours()}; }

private:
    bool blendTranslucent(const Stroke& stroke) {
        const Bitmap& bitmap = *stroke.bitmap;
        const Rect area = bitmap.translucent.moved(stroke.at).clipped(stroke.area);
        const Pixel* colours = bitmap.indexed()->colours.data();
        const int width = area.width(), firstOpaque = bitmap.firstOpaque;
        for (int y = area.top; y < area.bottom && width > 0; ++y) {
            const Byte* in = bitmap.indexed()->indices.row(y - stroke.at.y) + (area.left - stroke.at.x);
            Byte* out = indices_.row(y) + area.left;
            for (int x = 0; x < width; ++x) {
                const Pixel source = colours[in[x]];
                if (in[x] >= firstOpaque || source == transparent)
                    continue;
                // The last result for each backdrop colour is kept. A shadow has one colour, so that result
                // is nearly always the one wanted.
                Blended& known = blended_[out[x]];
                if (known.source != source) {
                    const int index = palette_.indexOf(over(source, palette_[out[x]]));
                    if (index == Palette::full)
                        return false;
                    known = {source, Byte(index)};
                }
                out[x] = known.index;
            }
        }
        return true;
    }

    struct Blended {
        Pixel source = transparent;
        Byte index = 0;
    };

    Raster<Byte> indices_;
    Palette palette_;
    std::array<Blended, 256> blended_{};
};

/// Nothing when it would take more than 256 colours.
std::optional<IndexedImage> paintIndexed(Size size, std::span<const Stroke> strokes, bool isCovered) {
    // Soft shadows and glows mix with all that they cover, and would overflow the palette only after most of
    // the work. So a bitmap with many translucent colours is not tried.
    constexpr int mostTranslucentColours = 16;
    if (!std::all_of(strokes.begin(), strokes.end(), [](const Stroke& stroke) {
            return stroke.bitmap->indexed() && stroke.bitmap->firstOpaque <= mostTranslucentColours;
        }))
        return std::nullopt;
    IndexedCanvas canvas(size, isCovered);
    for (const Stroke& stroke : strokes)
        if (!canvas.paint(stroke))
            return std::nullopt;
    return canvas.finish();
}

Image paintTruecolour(Size size, std::span<const Stroke> strokes, BlendMode mode) {
    Image image(size, transparent);
    Buffer<Pixel> scratch;
    for (const auto& [bitmap, at, area] : strokes) {
        const int width = area.width();
        for (int y = area.top; y < area.bottom; ++y) {
            const Pixel* in = bitmap->pixels(Point{area.left, y} - at, width, scratch);
            Pixel* out = image.row(y) + area.left;
            if (bitmap->isOpaque && mode == BlendMode::normal)
                std::copy_n(in, width, out);
            else
                blendRow(in, out, width, mode);
        }
    }
    return image;
}

} // namespace

Painting paintStrokes(Size size, std::span<const Stroke> strokes, BlendMode mode, bool isCovered) {
    if (auto indexed = mode == BlendMode::normal ? paintIndexed(size, strokes, isCovered) : std::nullopt)
        return std::move(*indexed);
    return paintTruecolour(size, strokes, mode);
}

} // namespace cellbake
