#include "image/png_writer.hpp"

#include "image/deflate.hpp"
#include "image/png_layout.hpp"

#include <cstring>

namespace cellbake {
namespace {

using Byte = std::uint8_t;
using png::appendBigEndian;
using png::appendChunk;

std::string assemble(Size size, int depth, png::ColourType type, const std::vector<Pixel>& colours,
                     std::string_view data) {
    std::string header, palette, alphas, file(png::signature);
    appendBigEndian(header, size.width);
    appendBigEndian(header, size.height);
    header += {char(depth), char(type), 0, 0, 0};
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

/// By default, the slower compressor is kept for the images of many colours, where it saves the most.
Effort effortFor(Compression compression, std::size_t colours) {
    constexpr std::size_t fewColours = 32;
    if (compression == Compression::best)
        return Effort::greatest;
    return compression == Compression::fast || colours <= fewColours ? Effort::quickest : Effort::quick;
}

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
        *out++ = png::none;
        for (int x = 0; x < wholeBytes; ++x)
            out[x] = pack(in + x * perByte, perByte);
        if (wholeBytes < stride)
            out[wholeBytes] = pack(in + wholeBytes * perByte, width % perByte);
    }
    return rows;
}

void copyChannels(const Pixel* in, int width, std::size_t channels, Byte* out) {
    if (channels == sizeof(Pixel)) {
        std::memcpy(out, in, width * channels);
        return;
    }
    // Each store spills one byte, which the next one covers.
    for (int x = 0; x < width; ++x)
        std::memcpy(out + 3 * x, in + x, sizeof(Pixel));
}

/// The rows from `top` to `bottom`, each behind its filter byte.
Buffer<Byte> filteredRows(const Image& image, int top, int bottom, std::size_t channels, png::Filter filter) {
    const std::size_t stride = image.size.width * channels;
    Buffer<Byte> rows((stride + 1) * (bottom - top));
    // One pixel of zeros stands before each row.
    std::vector<Byte> current(channels + stride + 1), previous(current.size());
    Byte* out = rows.data();
    for (int y = top; y < bottom; ++y, out += stride, current.swap(previous)) {
        const Byte *left = current.data(), *corner = previous.data(), *above = corner + channels;
        Byte* row = current.data() + channels;
        copyChannels(image.row(y), image.size.width, channels, row);
        *out++ = filter;
        if (filter == png::none)
            std::memcpy(out, row, stride);
        else if (filter == png::sub)
            std::transform(row, row + stride, left, out, std::minus<Byte>());
        else
            for (std::size_t i = 0; i < stride; ++i)
                out[i] = row[i] - png::paethPredictor(left[i], above[i], corner[i]);
    }
    return rows;
}

/// Pixel art packs best unfiltered and painted art filtered, so a band of the image is tried each way.
png::Filter chooseFilter(const Image& image, std::size_t channels, Compression compression) {
    const int height = image.size.height;
    const int band = compression == Compression::best ? height : std::min(height, std::max(12, height / 32));
    const int top = (height - band) / 2;
    png::Filter best = png::none;
    std::size_t least = SIZE_MAX;
    for (const png::Filter filter : {png::none, png::sub, png::paeth}) {
        const Buffer<Byte> rows = filteredRows(image, top, top + band, channels, filter);
        // Tiles repeat further apart than the band shows, and filters hide such repeats.
        const std::size_t cost = deflate(rows, Effort::quickest).size() * (filter == png::none ? 7 : 8);
        if (cost < least) {
            least = cost;
            best = filter;
        }
    }
    return best;
}

} // namespace

std::string encodePng(const IndexedImage& image, Compression compression) {
    const std::size_t count = image.colours.size();
    const int depth = count <= 2 ? 1 : count <= 4 ? 2 : count <= 16 ? 4 : 8;
    const auto pack = depth == 1   ? packedRows<1>
                      : depth == 2 ? packedRows<2>
                      : depth == 4 ? packedRows<4>
                                   : packedRows<8>;
    return assemble(image.indices.size, depth, png::indexed, image.colours,
                    deflate(pack(image.indices), effortFor(compression, count)));
}

std::string encodePng(const Image& image, Compression compression) {
    if (const auto indexed = indexColours(image))
        return encodePng(*indexed, compression);
    Pixel common = white;
    for (const Pixel pixel : image.values)
        common &= pixel;
    const std::size_t channels = alphaOf(common) == 255 ? 3 : 4;
    const png::Filter filter = chooseFilter(image, channels, compression);
    return assemble(image.size, 8, channels == 3 ? png::truecolour : png::truecolourAlpha, {},
                    deflate(filteredRows(image, 0, image.size.height, channels, filter),
                            effortFor(compression, SIZE_MAX)));
}

} // namespace cellbake
