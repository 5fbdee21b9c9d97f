#include "bake/canvas.hpp"

#include "image/blend.hpp"

#include <cstring>
#include <unordered_map>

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
        const Stamp& stamp = *stroke.stamp;
        const Rect part = stroke.area.moved(-stroke.at);
        const Translated* translated = translate(stamp, part);
        if (!translated)
            return false;
        const int width = part.width();
        for (int y = 0; y < part.height(); ++y) {
            Byte* out = indices_.row(stroke.area.top + y) + stroke.area.left;
            const Byte* in = translated->indices.row(y);
            if (stamp.isOpaque) {
                std::memcpy(out, in, std::size_t(width));
                continue;
            }
            const Byte* kinds = translated->kinds.row(y);
            Byte seen = 0;
            for (int x = 0; x < width; ++x) {
                out[x] = kinds[x] == solid ? in[x] : out[x];
                seen |= kinds[x];
            }
            if ((seen & translucent) != 0 && !blendRow(out, in, kinds, width, stamp.indexed()->colours))
                return false;
        }
        return true;
    }

    IndexedImage finish() { return {std::move(indices_), palette_.colours()}; }

private:
    enum Kind : Byte { clear = 0, solid = 1, translucent = 2 };

    /// A part of a stamp in the canvas's colours. Translucent pixels keep the stamp's own index.
    struct Translated {
        Rect part;
        Raster<Byte> indices, kinds;
    };

    /// A cell uses few tiles many times, so each is translated once, and then only copied.
    const Translated* translate(const Stamp& stamp, const Rect& part) {
        const auto [first, last] = translated_.equal_range(&stamp);
        for (auto known = first; known != last; ++known)
            if (known->second.part == part)
                return &known->second;
        const IndexedImage& source = *stamp.indexed();
        std::array<Byte, 256> indexOf{}, kindOf{};
        // Only the colours that the part shows may take room in the palette.
        std::array<bool, 256> isShown{};
        if (part == stamp.visible)
            isShown.fill(true);
        else
            forEachRow(source, part, [&](const Byte* in, int) { std::for_each(in, in + part.width(), [&](Byte i) { isShown[i] = true; }); });
        for (std::size_t i = 0; i < source.colours.size(); ++i) {
            const unsigned alpha = isShown[i] ? alphaOf(source.colours[i]) : 0;
            const int index = alpha == 255 ? palette_.indexOf(source.colours[i]) : int(i);
            if (index == Palette::full)
                return nullptr;
            indexOf[i] = Byte(index);
            kindOf[i] = alpha == 255 ? solid : alpha == 0 ? clear : translucent;
        }
        const auto through = [&](const std::array<Byte, 256>& table) {
            Raster<Byte> result(part.size());
            forEachRow(source, part, [&](const Byte* in, int y) {
                std::transform(in, in + part.width(), result.row(y), [&table](Byte i) { return table[i]; });
            });
            return result;
        };
        return &translated_.emplace(&stamp, Translated{part, through(indexOf), stamp.isOpaque ? Raster<Byte>() : through(kindOf)})->second;
    }

    template <class Visit>
    static void forEachRow(const IndexedImage& source, const Rect& part, Visit visit) {
        for (int y = 0; y < part.height(); ++y)
            visit(source.indices.row(part.top + y) + part.left, y);
    }

    bool blendRow(Byte* out, const Byte* in, const Byte* kinds, int width, const std::vector<Pixel>& colours) {
        for (int x = 0; x < width; ++x) {
            if (kinds[x] != translucent)
                continue;
            // Shadows are one colour, so the last result for each backdrop is nearly always the one wanted.
            Blended& known = blended_[out[x]];
            if (const Pixel source = colours[in[x]]; known.source != source) {
                const int index = palette_.indexOf(over(source, palette_[out[x]]));
                if (index == Palette::full)
                    return false;
                known = {source, Byte(index)};
            }
            out[x] = known.index;
        }
        return true;
    }

    struct Blended {
        Pixel source = transparent;
        Byte index = 0;
    };

    Raster<Byte> indices_;
    Palette palette_;
    std::unordered_multimap<const Stamp*, Translated> translated_;
    std::array<Blended, 256> blended_{};
};

} // namespace

std::optional<IndexedImage> paintIndexed(Size size, const std::vector<Stroke>& strokes, bool isCovered) {
    if (!std::all_of(strokes.begin(), strokes.end(), [](const Stroke& stroke) { return stroke.stamp->indexed(); }))
        return std::nullopt;
    IndexedCanvas canvas(size, isCovered);
    for (const Stroke& stroke : strokes)
        if (!canvas.paint(stroke))
            return std::nullopt;
    return canvas.finish();
}

Image paintTruecolour(Size size, const std::vector<Stroke>& strokes) {
    Image image(size, transparent);
    Buffer<Pixel> scratch;
    for (const auto& [stamp, at, area] : strokes) {
        const int width = area.width();
        for (int y = area.top; y < area.bottom; ++y) {
            const Pixel* in = stamp->pixels(Point{area.left, y} - at, width, scratch);
            Pixel* out = image.row(y) + area.left;
            if (stamp->isOpaque)
                std::copy_n(in, width, out);
            else if (!stamp->hasTranslucency)
                std::transform(in, in + width, out, out, [](Pixel top, Pixel under) { return top != transparent ? top : under; });
            else
                std::transform(in, in + width, out, out, [](Pixel top, Pixel under) { return over(top, under); });
        }
    }
    return image;
}

} // namespace cellbake
