// The first frame of an Aseprite file, as Tiled's plugin qaseprite draws it: the visible layers, but for
// reference layers. It ignores the opacity and the blend mode of a group, the colour profile and the pixel
// ratio. The fields are those of Aseprite's docs/ase-file-specs.md.
#include "image/formats.hpp"

#include "core/inflate.hpp"
#include "core/limits.hpp"
#include "image/aseprite_blend.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

namespace cellbake::aseprite {
namespace {

using formats::Damaged;

constexpr std::size_t headerBytes = 128;
constexpr unsigned fileMagic = 0xA5E0, frameMagic = 0xF1FA;

/// Takes one field after another.
class Fields {
public:
    explicit Fields(std::string_view bytes) : unread_(bytes) {}

    std::string_view take(std::size_t count) {
        const std::string_view taken = formats::slice(unread_, 0, count);
        unread_.remove_prefix(count);
        return taken;
    }

    Fields& skip(std::size_t count) {
        take(count);
        return *this;
    }

    int byte() { return std::uint8_t(take(1).front()); }
    int word() { return int(formats::littleEndian(take(2), 0, 2)); }
    int signedWord() { return std::int16_t(word()); }
    std::uint32_t doubleWord() { return formats::littleEndian(take(4), 0, 4); }
    Size size() { return {word(), word()}; }
    void skipText() { take(word()); }
    std::string_view rest() const { return unread_; }

private:
    std::string_view unread_;
};

struct Cel {
    enum class Kind : std::uint16_t { raw, linked, compressed, tilemap };

    Point at;
    int opacity = 255;
    Kind kind = Kind::raw;
    int zIndex = 0;
    std::string_view content;
};

struct Layer {
    enum class Kind : std::uint16_t { image, group, tilemap };

    Kind kind = Kind::image;
    int level = 0;
    bool isShown = false; ///< With all the groups round it.
    bool isBackground = false, isReference = false;
    Mode mode = Mode::normal;
    int opacity = 255;
    int order = 0; ///< What a cel's `zIndex` is added to.
    std::uint32_t tileset = 0;
    std::optional<Cel> cel{};
};

struct Tileset {
    Size tile;
    std::uint32_t count = 0;
    bool isZeroEmpty = true; ///< In early files, the empty tile is the one with all bits set.
    std::string_view packed;
    std::string pixels{}; ///< Unpacked when first needed. The tiles lie one below the other.
};

/// The chunks of the first frame, with their pixels still packed.
class Sprite {
public:
    explicit Sprite(std::string_view bytes) {
        Fields header(bytes);
        size = header.skip(8).size();
        const int depth = header.word();
        if (depth != 8 && depth != 16 && depth != 32)
            throw Damaged();
        pixelBytes = std::size_t(depth / 8);
        hasLayerOpacity_ = (header.doubleWord() & 1) != 0;
        clearIndex = header.skip(10).byte();
        const int colours = header.skip(3).word();
        resizePalette(colours == 0 ? 256 : colours);

        Fields frame(bytes);
        if (frame.skip(headerBytes + 4).word() != frameMagic)
            throw Damaged();
        const int shortCount = frame.word();
        const std::uint32_t longCount = frame.skip(4).doubleWord();
        for (std::uint32_t left = longCount != 0 ? longCount : shortCount; left > 0; --left)
            readChunk(Fields(frame.take(frame.doubleWord() - std::size_t(4))));
    }

    Pixel colour(int index) const {
        return std::size_t(index) < palette_.size() ? palette_[index] : transparent;
    }

    Size size;
    std::size_t pixelBytes = 0; ///< 1 for indexed colour, 2 for grey and 4 for RGBA.
    int clearIndex = 0;
    std::vector<Layer> layers;
    std::map<std::uint32_t, Tileset> tilesets;

private:
    void readChunk(Fields chunk) {
        enum : int {
            oldPalette = 4,
            oldDimPalette = 11,
            layer = 0x2004,
            cel = 0x2005,
            palette = 0x2019,
            tileset = 0x2023
        };
        const int type = chunk.word();
        if (type == layer)
            readLayer(chunk);
        else if (type == cel)
            readCel(chunk);
        else if (type == tileset)
            readTileset(chunk);
        else if (type == palette)
            readPalette(chunk);
        else if ((type == oldPalette || type == oldDimPalette) && !hasNewPalette_)
            readOldPalette(chunk, type == oldDimPalette);
    }

    /// A pixel cannot name a colour past the first 256.
    void resizePalette(std::uint32_t count) { palette_.resize(std::min(count, 256U), rgba(0, 0, 0)); }

    void setColour(std::size_t index, Pixel pixel) {
        if (index < palette_.size())
            palette_[index] = pixel;
    }

    void readPalette(Fields& chunk) {
        hasNewPalette_ = true;
        if (const std::uint32_t count = chunk.doubleWord(); count > 0)
            resizePalette(count);
        const std::uint64_t first = chunk.doubleWord(), last = chunk.doubleWord();
        chunk.skip(8);
        for (std::uint64_t index = first; index <= last; ++index) {
            const bool hasName = (chunk.word() & 1) != 0;
            setColour(index, chunk.doubleWord());
            if (hasName)
                chunk.skipText();
        }
    }

    void readOldPalette(Fields& chunk, bool hasSixBits) {
        const auto channel = [&] {
            const auto value = unsigned(chunk.byte());
            return hasSixBits ? (value << 2 | value >> 4) & 255 : value;
        };
        std::size_t first = 0;
        for (int packets = chunk.word(); packets > 0; --packets) {
            first += chunk.byte();
            const int count = chunk.byte();
            for (int i = 0; i < (count == 0 ? 256 : count); ++i) {
                const unsigned red = channel(), green = channel(), blue = channel();
                setColour(first + i, rgba(red, green, blue));
            }
        }
    }

    void readLayer(Fields& chunk) {
        constexpr int visible = 1, background = 8, reference = 64;
        const int flags = chunk.word();
        Layer layer{Layer::Kind(chunk.word()), chunk.word()};
        const auto mode = Mode(chunk.skip(4).word());
        const int opacity = chunk.byte();
        chunk.skip(3).skipText();
        if (layer.kind == Layer::Kind::tilemap)
            layer.tileset = chunk.doubleWord();
        layer.isBackground = (flags & background) != 0;
        layer.isReference = (flags & reference) != 0;
        if (!layer.isBackground) {
            layer.mode = mode;
            layer.opacity = hasLayerOpacity_ ? opacity : 255;
        }
        while (!openGroups_.empty() && layers[openGroups_.back()].level >= layer.level)
            openGroups_.pop_back();
        if (openGroups_.empty() || layers[openGroups_.back()].isShown) {
            layer.isShown = (flags & visible) != 0;
            layer.order = ++lastOrder_;
        }
        if (layer.kind == Layer::Kind::group)
            openGroups_.push_back(layers.size());
        layers.push_back(layer);
    }

    void readCel(Fields& chunk) {
        const auto layer = std::size_t(chunk.word());
        if (layer >= layers.size())
            throw Damaged();
        layers[layer].cel = Cel{{chunk.signedWord(), chunk.signedWord()},
                                chunk.byte(),
                                Cel::Kind(chunk.word()),
                                chunk.signedWord(),
                                chunk.skip(5).rest()};
    }

    void readTileset(Fields& chunk) {
        constexpr unsigned linksToFile = 1, holdsTiles = 2, zeroIsEmpty = 4;
        const std::uint32_t id = chunk.doubleWord(), flags = chunk.doubleWord(), count = chunk.doubleWord();
        const Size tile = chunk.size();
        chunk.skip(16).skipText();
        chunk.skip((flags & linksToFile) != 0 ? 8 : 0);
        if ((flags & holdsTiles) != 0 && count > 0 && tile.area() > 0)
            tilesets[id] = {tile, count, (flags & zeroIsEmpty) != 0, chunk.take(chunk.doubleWord())};
    }

    bool hasLayerOpacity_ = false, hasNewPalette_ = false;
    std::vector<Pixel> palette_;
    std::vector<std::size_t> openGroups_;
    int lastOrder_ = 0;
};

struct Flips {
    bool x = false, y = false, diagonal = false;
};

class Painter {
public:
    explicit Painter(std::string_view bytes) : sprite_(bytes) {}

    Image paint() {
        const std::vector<Layer>& layers = sprite_.layers;
        // In a background layer, the transparent index shows its colour.
        const bool isFilled = sprite_.pixelBytes == 1 && !layers.empty() && layers.front().isBackground &&
                              layers.front().isShown;
        const Pixel fill = isFilled ? sprite_.colour(sprite_.clearIndex) : transparent;
        image_ = Image(sprite_.size, alphaOf(fill) == 0 ? transparent : fill);

        std::vector<const Layer*> drawn;
        for (const Layer& layer : layers)
            if (layer.isShown && !layer.isReference && layer.cel && layer.kind != Layer::Kind::group)
                drawn.push_back(&layer);
        const auto keyOf = [](const Layer* layer) {
            const int zIndex = layer->cel.value().zIndex;
            return std::tuple(!layer->isBackground, layer->order + zIndex, zIndex);
        };
        std::sort(drawn.begin(), drawn.end(),
                  [&](const Layer* a, const Layer* b) { return keyOf(a) < keyOf(b); });
        for (const Layer* layer : drawn)
            drawCel(*layer, layer->cel.value());
        return std::move(image_);
    }

private:
    /// A small file can ask for any number of large layers.
    void spend(std::uint64_t pixels) {
        if (pixels > limits::imagePixels || (spent_ += pixels) > limits::decodedPixels)
            throw formats::TooManyPixels();
    }

    std::string unpack(std::string_view packed, std::uint64_t count, std::size_t bytesOfOne) {
        constexpr std::uint64_t bestDeflateRatio = 1032;
        if (count > packed.size() * bestDeflateRatio / bytesOfOne)
            throw Damaged();
        spend(count);
        std::string bytes(count * bytesOfOne, '\0');
        if (inflate(packed, bytes.data(), bytes.size()) != bytes.size())
            throw Damaged();
        return bytes;
    }

    void drawCel(const Layer& layer, const Cel& cel) {
        if (cel.kind == Cel::Kind::linked) // It could only link to an earlier frame.
            return;
        if (cel.kind > Cel::Kind::tilemap || layer.kind > Layer::Kind::tilemap)
            throw formats::Unsupported();
        mode_ = layer.mode;
        opacity_ = scaled(cel.opacity, layer.opacity);
        Fields content(cel.content);
        const Size size = content.size();
        if (size.area() == 0)
            return;
        if (cel.kind == Cel::Kind::raw)
            draw(content.take(size.area() * sprite_.pixelBytes), Rect::at(cel.at, size));
        else if (cel.kind == Cel::Kind::compressed)
            draw(unpack(content.rest(), size.area(), sprite_.pixelBytes), Rect::at(cel.at, size));
        else if (const auto tileset = sprite_.tilesets.find(layer.tileset); tileset != sprite_.tilesets.end())
            drawTiles(content, cel.at, size, tileset->second);
    }

    void drawTiles(Fields& content, Point corner, Size size, Tileset& tileset) {
        if (content.word() != 32)
            throw formats::Unsupported();
        const std::uint32_t idMask = content.doubleWord(), xMask = content.doubleWord(),
                            yMask = content.doubleWord(), diagonalMask = content.doubleWord();
        const std::string unpacked = unpack(content.skip(10).rest(), size.area(), 4);
        const Size tile = tileset.tile;
        if (tileset.pixels.empty())
            tileset.pixels =
                unpack(tileset.packed, std::uint64_t(tile.area()) * tileset.count, sprite_.pixelBytes);
        const std::size_t tileBytes = tile.area() * sprite_.pixelBytes;
        // Each loop ends at the image's edge, since a map can reach further than an int.
        for (Point at{0, corner.y}, place; place.y < size.height && at.y < image_.size.height;
             ++place.y, at.y += tile.height)
            for (place.x = 0, at.x = corner.x; place.x < size.width && at.x < image_.size.width;
                 ++place.x, at.x += tile.width) {
                const std::uint32_t value =
                    formats::littleEndian(unpacked, 4 * (std::size_t(place.y) * size.width + place.x), 4);
                const std::uint32_t id = (value & idMask) >> (std::countr_zero(idMask) % 32);
                if (id < tileset.count && (tileset.isZeroEmpty ? id != 0 : value != UINT32_MAX))
                    draw(std::string_view(tileset.pixels).substr(id * tileBytes, tileBytes),
                         Rect::at(at, tile),
                         {(value & xMask) != 0, (value & yMask) != 0, (value & diagonalMask) != 0});
            }
    }

    Pixel pixelIn(std::string_view pixels, std::size_t index) const {
        const auto byte = [&](std::size_t i) { return std::uint8_t(pixels[index * sprite_.pixelBytes + i]); };
        if (sprite_.pixelBytes == 4)
            return rgba(byte(0), byte(1), byte(2), byte(3));
        if (sprite_.pixelBytes == 2)
            return rgba(byte(0), byte(0), byte(0), byte(1));
        return byte(0) == sprite_.clearIndex ? transparent : sprite_.colour(byte(0));
    }

    void draw(std::string_view pixels, const Rect& rect, Flips flips = {}) {
        const Rect shown = rect.clipped(image_.rect());
        if (shown.empty())
            return;
        spend(shown.size().area());
        for (int y = shown.top; y < shown.bottom; ++y)
            for (int x = shown.left; x < shown.right; ++x) {
                Point from{flips.x ? rect.right - 1 - x : x - rect.left,
                           flips.y ? rect.bottom - 1 - y : y - rect.top};
                if (flips.diagonal)
                    std::swap(from.x, from.y);
                // Where an oblong tile is turned out of its place, Aseprite leaves a hole.
                Pixel& pixel = image_.at(x, y);
                pixel = from.x < rect.width() && from.y < rect.height()
                            ? blend(pixelIn(pixels, std::size_t(from.y) * rect.width() + from.x), pixel,
                                    mode_, opacity_)
                            : transparent;
            }
    }

    Sprite sprite_;
    Image image_;
    std::uint64_t spent_ = 0;
    // Of the cel that is being drawn.
    Mode mode_ = Mode::normal;
    int opacity_ = 255;
};

} // namespace
} // namespace cellbake::aseprite

namespace cellbake::formats {

// The file starts with its length, which can look like another format's signature, and the two bytes that
// follow could be a JPEG's. So the first frame's mark must be there too, unless the file is cut short.
bool isAseprite(std::string_view bytes) {
    using namespace aseprite;
    return bytes.size() >= 6 && littleEndian(bytes, 4, 2) == fileMagic &&
           (bytes.size() < headerBytes + 6 || littleEndian(bytes, headerBytes + 4, 2) == frameMagic);
}

Size asepriteSize(std::string_view bytes) {
    return aseprite::Fields(bytes).skip(8).size();
}

Image decodeAseprite(std::string_view bytes, Size /*size*/) {
    return aseprite::Painter(bytes).paint();
}

} // namespace cellbake::formats
