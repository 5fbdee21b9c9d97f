// Written here, since stb_image reads no run-length BMP and takes the spare byte of a 32-bit one for alpha.
#include "image/formats.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstdlib>

namespace cellbake::formats {
namespace {

enum Method : std::uint8_t { plain, runs8, runs4, masked, maskedWithAlpha = 6 };
constexpr std::size_t fileHeaderBytes = 14;

struct Header {
    explicit Header(std::string_view bytes) : length(littleEndian(bytes, 14, 4)), isOld(length == 12) {
        const std::size_t field = isOld ? 2 : 4;
        const auto height = int(littleEndian(bytes, 18 + field, field));
        if ((!isOld && length < 40) || height == INT_MIN)
            throw Damaged();
        size = {int(littleEndian(bytes, 18, field)), std::abs(height)};
        isTopDown = height < 0;
        depth = littleEndian(bytes, 20 + 2 * field, 2);
        method = isOld ? 0 : littleEndian(bytes, 30, 4);
        const bool isKnown =
            method == plain
                ? depth == 1 || depth == 4 || (depth % 8 == 0 && depth >= 8 && depth <= 32)
                : (method == runs8 && depth == 8) || (method == runs4 && depth == 4) ||
                      ((method == masked || method == maskedWithAlpha) && (depth == 16 || depth == 32));
        if (!isKnown)
            throw Unsupported();
    }

    std::size_t length;
    bool isOld, isTopDown;
    Size size;
    unsigned depth, method;
};

/// Turns the numbers in the file into colours, through a palette or through bit masks.
class Colours {
public:
    Colours(std::string_view bytes, const Header& header) : hasPalette_(header.depth <= 8) {
        end = fileHeaderBytes + header.length;
        if (hasPalette_)
            readPalette(bytes, header);
        else
            readMasks(bytes, header);
    }

    Pixel operator()(std::uint32_t value) const {
        if (hasPalette_)
            return palette_[value];
        return rgba(channel(value, masks_[0]), channel(value, masks_[1]), channel(value, masks_[2]),
                    masks_[3] == 0 ? 255 : channel(value, masks_[3]));
    }

    /// Where the palette or the masks end in the file.
    std::size_t end;

private:
    void readPalette(std::string_view bytes, const Header& header) {
        const std::size_t stated = header.isOld ? 0 : littleEndian(bytes, 46, 4);
        const std::size_t count = stated != 0 ? stated : std::size_t(1) << header.depth;
        if (count > palette_.size())
            throw Damaged();
        palette_.fill(rgba(0, 0, 0));
        for (std::size_t i = 0; i < count; ++i, end += header.isOld ? 3 : 4) {
            const Pixel bgr = littleEndian(bytes, end, 3);
            palette_[i] = rgba(channelOf(bgr, 2), channelOf(bgr, 1), channelOf(bgr, 0));
        }
    }

    void readMasks(std::string_view bytes, const Header& header) {
        constexpr std::size_t first = 54;
        const auto mask = [&](std::size_t i) { return littleEndian(bytes, first + 4 * i, 4); };
        if (header.method != plain) {
            const bool hasAlpha = header.length >= 56 || header.method == maskedWithAlpha;
            masks_ = {mask(0), mask(1), mask(2), hasAlpha ? mask(3) : 0};
            end = std::max(end, first + (hasAlpha ? 16 : 12));
        } else if (header.depth == 16) {
            masks_ = {0x7C00, 0x03E0, 0x001F, 0};
        } else {
            // The fourth byte is unused, unless a version 4 header calls it alpha.
            const bool hasAlpha = header.depth == 32 && header.length >= 108 && mask(3) == 0xFF000000;
            masks_ = {0xFF0000, 0x00FF00, 0x0000FF, hasAlpha ? 0xFF000000 : 0};
        }
    }

    /// A channel of under 8 bits is widened by repeating them.
    static unsigned channel(std::uint32_t value, std::uint32_t mask) {
        if (mask == 0)
            return 0;
        std::uint32_t bits = (value & mask) << std::countl_zero(mask);
        for (int filled = 32 - std::countl_zero(mask) - std::countr_zero(mask); filled < 8; filled *= 2)
            bits |= bits >> filled;
        return bits >> 24;
    }

    bool hasPalette_;
    std::array<Pixel, 256> palette_{};
    std::array<std::uint32_t, 4> masks_{};
};

std::uint32_t valueAt(std::string_view row, std::size_t x, unsigned depth) {
    if (depth >= 8)
        return littleEndian(row, x * depth / 8, depth / 8);
    return std::uint8_t(littleEndian(row, x * depth / 8, 1) << x * depth % 8) >> (8 - depth);
}

Pixel* rowInFileOrder(Image& image, const Header& header, int y) {
    return image.row(header.isTopDown ? y : image.size.height - 1 - y);
}

Image readRows(std::string_view data, const Header& header, const Colours& colours) {
    const std::size_t bits = std::size_t(header.size.width) * header.depth, stride = (bits + 31) / 32 * 4;
    Image image(header.size);
    for (int y = 0; y < header.size.height; ++y) {
        const std::string_view row = slice(data, y * stride, (bits + 7) / 8);
        Pixel* out = rowInFileOrder(image, header, y);
        for (int x = 0; x < header.size.width; ++x)
            out[x] = colours(valueAt(row, x, header.depth));
    }
    return image;
}

Image readRuns(std::string_view data, const Header& header, const Colours& colours) {
    enum Escape : std::uint8_t { endOfRow, endOfImage, jump };
    const auto take = [&](std::size_t count) {
        const std::string_view taken = slice(data, 0, count);
        data.remove_prefix(count);
        return taken;
    };
    const auto next = [&] { return int(std::uint8_t(take(1)[0])); };
    const int width = header.size.width, height = header.size.height;
    Image image(header.size, colours(0));
    for (int x = 0, y = 0; y < height && (x < width || y < height - 1);) {
        const auto put = [&](int count, std::string_view values) {
            const std::size_t period = values.size() * 8 / header.depth;
            for (int i = 0; i < count && x < width; ++i)
                rowInFileOrder(image, header, y)[x++] = colours(valueAt(values, i % period, header.depth));
        };
        if (const int repeats = next(); repeats != 0) {
            put(repeats, take(1));
        } else if (const int code = next(); code == endOfRow) {
            x = 0;
            ++y;
        } else if (code == endOfImage) {
            break;
        } else if (code == jump) {
            x = std::min(x + next(), width);
            y += next();
        } else {
            put(code, take(std::size_t((code * header.depth + 15) / 16) * 2));
        }
    }
    return image;
}

} // namespace

Size bmpSize(std::string_view bytes) {
    return Header(bytes).size;
}

Image decodeBmp(std::string_view bytes, Size /*size*/) {
    const Header header(bytes);
    const Colours colours(bytes, header);
    const std::size_t start = std::max<std::size_t>(littleEndian(bytes, 10, 4), colours.end);
    const std::string_view data = bytes.substr(std::min(start, bytes.size()));
    return header.method == runs8 || header.method == runs4 ? readRuns(data, header, colours)
                                                            : readRows(data, header, colours);
}

} // namespace cellbake::formats
