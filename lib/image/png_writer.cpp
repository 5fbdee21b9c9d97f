#include "image/png_writer.hpp"

#include "image/deflate.hpp"
#include "image/png_layout.hpp"

#include <cstring>

// The rows that a PNG compresses.
namespace cellbake::png {
namespace {

using Byte = std::uint8_t;

template <int depth>
Buffer<Byte> packedRows(const Raster<Byte>& indices) {
    constexpr int perByte = 8 / depth;
    const int width = indices.size.width, wholeBytes = width / perByte,
              stride = (width + perByte - 1) / perByte;
    Buffer<Byte> rows(std::size_t(stride + 1) * indices.size.height);
    const auto pack = [](const Byte* in, int count) {
        Byte packed = 0;
        for (int i = 0; i < count; ++i)
            packed |= in[i] << (8 - depth - i * depth);
        return packed;
    };
    Byte* out = rows.data();
    for (int y = 0; y < indices.size.height; ++y, out += stride) {
        const Byte* in = indices.row(y);
        *out++ = none;
        for (int x = 0; x < wholeBytes; ++x)
            out[x] = pack(in + x * perByte, perByte);
        if (wholeBytes < stride)
            out[wholeBytes] = pack(in + wholeBytes * perByte, width % perByte);
    }
    return rows;
}

/// Every `step`th pixel, `count` times. It may write one byte past them.
void copyPixels(const Pixel* in, int count, int step, std::size_t channels, Byte* out) {
    if (channels == sizeof(Pixel) && step == 1) {
        std::memcpy(out, in, count * channels);
        return;
    }
    for (int i = 0; i < count; ++i)
        std::memcpy(out + channels * i, in + step * i, sizeof(Pixel));
}

Byte* writePass(Byte* out, const Image& image, int top, int bottom, std::size_t channels, const Pass& pass) {
    const int count = pass.sizeIn(image.size).width;
    for (int y = top + pass.first.y; y < bottom && count > 0; y += pass.step.y, out += count * channels) {
        *out++ = none;
        copyPixels(image.row(y) + pass.first.x, count, pass.step.x, channels, out);
    }
    return out;
}

Byte* writeFiltered(Byte* out, const Image& image, int top, int bottom, std::size_t channels) {
    const std::size_t stride = image.size.width * channels;
    // One pixel of zeros stands before each row.
    std::vector<Byte> current(channels + stride + 1), previous(current.size());
    for (int y = top; y < bottom; ++y, out += stride, current.swap(previous)) {
        const Byte *left = current.data(), *corner = previous.data(), *above = corner + channels;
        Byte* row = current.data() + channels;
        copyPixels(image.row(y), image.size.width, 1, channels, row);
        *out++ = paeth;
        for (std::size_t i = 0; i < stride; ++i)
            out[i] = row[i] - paethPredictor(left[i], above[i], corner[i]);
    }
    return out;
}

/// `depth` is 1, 2, 4 or 8 bits. The rows are not filtered, which suits palettes best.
Buffer<Byte> indexedRows(const Raster<Byte>& indices, int depth) {
    const auto pack = depth == 1   ? packedRows<1>
                      : depth == 2 ? packedRows<2>
                      : depth == 4 ? packedRows<4>
                                   : packedRows<8>;
    return pack(indices);
}

enum class RowOrder {
    plain,
    /// Adam7. Its passes skip rows, which brings a tile within deflate's 32 KiB of the same tile above it.
    interlaced,
    /// With the Paeth filter, for painted art.
    filtered,
};

/// The rows from `top` to `bottom`, as an image of their own with 3 or 4 `channels`.
Buffer<Byte> truecolourRows(const Image& image, int top, int bottom, std::size_t channels, RowOrder order) {
    Buffer<Byte> rows((image.size.width * channels + adam7.size()) * (bottom - top) + 1);
    Byte* end = rows.data();
    if (order == RowOrder::filtered)
        end = writeFiltered(end, image, top, bottom, channels);
    else if (order == RowOrder::plain)
        end = writePass(end, image, top, bottom, channels, everyPixel);
    else
        for (const Pass& pass : adam7)
            end = writePass(end, image, top, bottom, channels, pass);
    rows.resize(std::size_t(end - rows.data()));
    return rows;
}

} // namespace
} // namespace cellbake::png

namespace cellbake {
namespace {

using png::appendBigEndian;
using png::appendChunk;
using png::RowOrder;

struct Header {
    Size size;
    int depth;
    png::ColourType type;
    bool isInterlaced;
};

std::string assemble(const Header& fields, const std::vector<Pixel>& colours, std::string_view data) {
    std::string header, palette, alphas, file(png::signature);
    appendBigEndian(header, fields.size.width);
    appendBigEndian(header, fields.size.height);
    header += {char(fields.depth), char(fields.type), 0, 0, char(fields.isInterlaced)};
    for (const Pixel colour : colours) {
        palette += {char(channelOf(colour, 0)), char(channelOf(colour, 1)), char(channelOf(colour, 2))};
        alphas += char(alphaOf(colour));
    }
    alphas.resize(alphas.find_last_not_of('\xFF') + 1);
    file.reserve(data.size() + 4 * colours.size() + 100);
    appendChunk(file, "IHDR", header);
    if (!palette.empty())
        appendChunk(file, "PLTE", palette);
    if (!alphas.empty())
        appendChunk(file, "tRNS", alphas);
    appendChunk(file, "IDAT", data);
    appendChunk(file, "IEND", {});
    return file;
}

/// Our own deflate finds only long repeats. Where there are few of those, libdeflate saves a tenth.
Effort effortFor(Compression compression, bool needsShortRepeats) {
    if (compression == Compression::best)
        return Effort::greatest;
    return compression == Compression::standard && needsShortRepeats ? Effort::quick : Effort::quickest;
}

/// Tries each order on the middle rows: a few to tell painted art, and else enough for tiles to repeat.
RowOrder chooseOrder(const Image& image, std::size_t channels, Compression compression) {
    const int height = image.size.height;
    const auto cost = [&](RowOrder order, int rows) {
        const int band = compression == Compression::best ? height : std::min(height, rows),
                  top = (height - band) / 2;
        return deflate(png::truecolourRows(image, top, top + band, channels, order), Effort::quickest).size();
    };
    constexpr int few = 8, enough = 72;
    const double filteredShare = double(cost(RowOrder::filtered, few)) / double(cost(RowOrder::plain, few));
    if (filteredShare < 0.75 && compression != Compression::best)
        return RowOrder::filtered;
    if (compression == Compression::fast)
        return RowOrder::plain;
    std::pair best{SIZE_MAX, RowOrder::plain};
    for (const RowOrder order : {RowOrder::plain, RowOrder::interlaced, RowOrder::filtered})
        if (order != RowOrder::filtered || filteredShare < 1.05 || compression == Compression::best)
            best = std::min(best, {cost(order, enough), order});
    return best.second;
}

} // namespace

std::string encodePng(const IndexedImage& image, Compression compression, Tiles tiles) {
    const std::size_t count = image.colours.size();
    const int depth = count <= 2 ? 1 : count <= 4 ? 2 : count <= 16 ? 4 : 8;
    return assemble({image.indices.size, depth, png::indexed, false}, image.colours,
                    deflate(png::indexedRows(image.indices, depth),
                            effortFor(compression, tiles == Tiles::differ && count > 32)));
}

std::string encodePng(const Image& image, Compression compression, Tiles tiles) {
    if (const auto indexed = indexColours(image))
        return encodePng(*indexed, compression, tiles);
    const std::size_t channels = isOpaque(image) ? 3 : 4;
    const RowOrder order = chooseOrder(image, channels, compression);
    return assemble({image.size, 8, channels == 3 ? png::truecolour : png::truecolourAlpha,
                     order == RowOrder::interlaced},
                    {},
                    deflate(png::truecolourRows(image, 0, image.size.height, channels, order),
                            effortFor(compression, tiles == Tiles::differ && order != RowOrder::filtered)));
}

} // namespace cellbake
