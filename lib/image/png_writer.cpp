#include "image/png_writer.hpp"

#include "image/deflate.hpp"
#include "image/png_layout.hpp"
#include "image/png_rows.hpp"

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

/// By default, the slower compressor is kept for the images on which it saves the most.
Effort effortFor(Compression compression, bool isWorthIt) {
    if (compression == Compression::best)
        return Effort::greatest;
    return compression == Compression::standard && isWorthIt ? Effort::quick : Effort::quickest;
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
    std::pair best{SIZE_MAX, RowOrder::plain};
    for (const RowOrder order : {RowOrder::plain, RowOrder::interlaced, RowOrder::filtered})
        if (order != RowOrder::filtered || filteredShare < 1.05 || compression == Compression::best)
            best = std::min(best, {cost(order, enough), order});
    return best.second;
}

} // namespace

std::string encodePng(const IndexedImage& image, Compression compression) {
    const std::size_t count = image.colours.size();
    const int depth = count <= 2 ? 1 : count <= 4 ? 2 : count <= 16 ? 4 : 8;
    return assemble({image.indices.size, depth, png::indexed, false}, image.colours,
                    deflate(png::indexedRows(image.indices, depth), effortFor(compression, count > 32)));
}

std::string encodePng(const Image& image, Compression compression) {
    if (const auto indexed = indexColours(image))
        return encodePng(*indexed, compression);
    const std::size_t channels = isOpaque(image) ? 3 : 4;
    const RowOrder order = chooseOrder(image, channels, compression);
    return assemble({image.size, 8, channels == 3 ? png::truecolour : png::truecolourAlpha,
                     order == RowOrder::interlaced},
                    {},
                    deflate(png::truecolourRows(image, 0, image.size.height, channels, order),
                            effortFor(compression, order != RowOrder::filtered)));
}

} // namespace cellbake
