#include "image/png_reader.hpp"

#include "core/error.hpp"
#include "core/inflate.hpp"
#include "image/image_limits.hpp"
#include "image/png_layout.hpp"
#include "image/png_unfilter.hpp"

#include <libdeflate.h>

#include <array>
#include <span>
#include <vector>

namespace cellbake::png {
namespace {

using Byte = std::uint8_t;

struct Chunks {
    std::string_view header, palette, alphas;
    std::string data;
};

[[noreturn]] void failTorn(const std::string& name, const std::string& cause) {
    throw Error(name, "the PNG is damaged (" + cause + "); restore it or export it again");
}

std::uint32_t bigEndian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(0, 4))
        value = value << 8 | Byte(byte);
    return value;
}

Chunks readChunks(std::string_view bytes, const std::string& name) {
    constexpr std::size_t framing = 12;
    Chunks chunks;
    chunks.data.reserve(bytes.size());
    for (bytes.remove_prefix(signature.size());;) {
        const std::size_t size = bigEndian(bytes);
        if (bytes.size() < framing || bytes.size() - framing < size)
            failTorn(name, "it is cut short");
        const std::string_view type = bytes.substr(4, 4), body = bytes.substr(8, size);
        const bool isCritical = (type[0] & 0x20) == 0;
        if (isCritical && libdeflate_crc32(0, type.data(), size + 4) != bigEndian(bytes.substr(8 + size)))
            failTorn(name, "a checksum is wrong");
        if (type == "IEND")
            return chunks;
        if (type == "IHDR" && chunks.header.empty())
            chunks.header = body;
        else if (type == "PLTE")
            chunks.palette = body;
        else if (type == "tRNS")
            chunks.alphas = body;
        else if (type == "IDAT")
            chunks.data += body;
        bytes.remove_prefix(size + framing);
    }
}

/// How the bytes of a row stand for pixels.
class PixelFormat {
public:
    PixelFormat(const Chunks& chunks, const std::string& name)
        : depth_(Byte(chunks.header[8])), type_(Byte(chunks.header[9])) {
        constexpr std::array<unsigned, 7> channelsOfType{1, 0, 3, 1, 2, 0, 4};
        channels_ = type_ < channelsOfType.size() ? channelsOfType[type_] : 0;
        if (channels_ == 0 || !std::has_single_bit(depth_) || depth_ > (type_ == indexed ? 8 : 16) ||
            (depth_ < 8 && channels_ > 1))
            failTorn(name, "its header is wrong");
        if (type_ == indexed && chunks.palette.size() < 3)
            failTorn(name, "it has no palette");
        if (type_ == indexed)
            readPalette(chunks);
        else if (channels_ % 2 == 1 && chunks.alphas.size() == std::size_t(2) * channels_)
            colourKey_ = chunks.alphas;
    }

    bool isRgba() const { return type_ == truecolourAlpha && depth_ == 8; }
    std::size_t rowBytes(int width) const { return (std::size_t(width) * channels_ * depth_ + 7) / 8; }

    /// Writes `count` pixels, `step` apart.
    void expand(const Byte* row, std::size_t count, Pixel* out, std::size_t step) const {
        const auto fill = [&](auto pixelAt) {
            for (std::size_t x = 0; x < count; ++x)
                out[x * step] = pixelAt(x);
        };
        if (type_ == indexed && depth_ == 8)
            fill([&](std::size_t x) { return palette_[row[x]]; });
        else if (type_ == indexed)
            fill([&, depth = depth_](std::size_t x) { return palette_[packedSample(row, x, depth)]; });
        else if (type_ == truecolour && depth_ == 8 && colourKey_.empty())
            fill([&](std::size_t x) { return rgba(row[3 * x], row[3 * x + 1], row[3 * x + 2]); });
        else if (isRgba())
            fill([&](std::size_t x) {
                return rgba(row[4 * x], row[4 * x + 1], row[4 * x + 2], row[4 * x + 3]);
            });
        else
            fill([&](std::size_t x) { return rarePixel(row, x); });
    }

    /// Null unless the pixels are indices into it.
    const std::array<Pixel, 256>* palette() const { return type_ == indexed ? &palette_ : nullptr; }
    void copyIndices(const Byte* row, std::size_t count, Byte* out) const {
        if (depth_ == 8)
            std::copy_n(row, count, out);
        else
            for (std::size_t x = 0; x < count; ++x)
                out[x] = Byte(packedSample(row, x, depth_));
    }

private:
    /// As in Tiled, an index past the palette gives its first colour.
    void readPalette(const Chunks& chunks) {
        for (std::size_t i = 0; i < palette_.size(); ++i)
            palette_[i] = i >= chunks.palette.size() / 3
                              ? palette_[0]
                              : rgba(Byte(chunks.palette[3 * i]), Byte(chunks.palette[3 * i + 1]),
                                     Byte(chunks.palette[3 * i + 2]),
                                     i < chunks.alphas.size() ? Byte(chunks.alphas[i]) : 255);
    }

    static unsigned packedSample(const Byte* row, std::size_t index, unsigned depth) {
        return Byte(row[index * depth / 8] << index * depth % 8) >> (8 - depth);
    }

    /// Grey, 16-bit or colour-keyed. Samples are rounded to 8 bits, as in Tiled.
    Pixel rarePixel(const Byte* row, std::size_t x) const {
        const unsigned greatest = (1U << depth_) - 1;
        std::array<unsigned, 4> values{};
        bool isKey = !colourKey_.empty();
        for (std::size_t c = 0; c < channels_; ++c) {
            const std::size_t i = x * channels_ + c;
            const unsigned sample =
                depth_ == 16 ? row[2 * i] << 8 | row[2 * i + 1] : packedSample(row, i, depth_);
            isKey = isKey && sample == bigEndian(colourKey_.substr(2 * c, 2));
            values[c] = (sample * 255 + greatest / 2) / greatest;
        }
        const unsigned alpha = channels_ % 2 == 0 ? values[channels_ - 1] : isKey ? 0 : 255;
        return channels_ < 3 ? rgba(values[0], values[0], values[0], alpha)
                             : rgba(values[0], values[1], values[2], alpha);
    }

    unsigned depth_, type_, channels_;
    std::array<Pixel, 256> palette_{};
    std::string_view colourKey_;
};

/// Some programs write more data than the image has rows for, and readers pass over it.
constexpr std::size_t surplusBytes = 64 << 10;

/// `out` needs room for the surplus too.
void unpack(const Chunks& chunks, Byte* out, std::size_t wanted, const std::string& name) {
    const auto size = inflate(chunks.data, out, wanted + surplusBytes);
    if (!size)
        failTorn(name, "its pixels do not unpack");
    if (*size < wanted)
        failTorn(name, "it has too few pixels");
}

/// Leaves the plain rows packed at the start of `rows`, without their filter bytes.
void unfilterRows(const PixelFormat& format, Byte* rows, Size size, const std::string& name,
                  std::span<const Rect> needed = {}) {
    // A pixel depends only on those above it and left of it.
    const std::size_t stride = format.rowBytes(size.width);
    std::vector<std::size_t> wanted(size.height, needed.empty() ? stride : 0);
    for (const Rect& rect : needed)
        if (const Rect part = rect.clipped(Rect::at({}, size)); !part.empty())
            wanted[part.bottom - 1] = std::max(wanted[part.bottom - 1], format.rowBytes(part.right));
    for (int y = size.height - 1; y > 0; --y)
        wanted[y - 1] = std::max(wanted[y - 1], wanted[y]);
    if (!unfilter(rows, stride, format.rowBytes(1), wanted))
        failTorn(name, "a row has an unknown filter");
}

/// Plain RGBA rows are the image itself, so they need no second buffer.
Image decodeInPlace(const Chunks& chunks, const PixelFormat& format, Size size, const std::string& name,
                    std::span<const Rect> needed) {
    Image image;
    image.size = size;
    image.values.resize(size.area() + (size.height + surplusBytes) / sizeof(Pixel) + 1);
    auto* rows = reinterpret_cast<Byte*>(image.values.data());
    unpack(chunks, rows, size.area() * sizeof(Pixel) + size.height, name);
    unfilterRows(format, rows, size, name, needed);
    image.values.resize(size.area());
    return image;
}

Image decodePasses(const Chunks& chunks, const PixelFormat& format, Size size, std::span<const Pass> passes,
                   const std::string& name) {
    const auto bytesOf = [&](Size part) {
        return part.width == 0 ? 0 : (format.rowBytes(part.width) + 1) * part.height;
    };
    std::size_t total = 0;
    for (const Pass& pass : passes)
        total += bytesOf(pass.sizeIn(size));
    Buffer<Byte> unpacked(total + surplusBytes);
    Byte* rows = unpacked.data();
    unpack(chunks, rows, total, name);
    Image image(size);
    for (const Pass& pass : passes) {
        const Size part = pass.sizeIn(size);
        if (part.width == 0)
            continue;
        unfilterRows(format, rows, part, name);
        for (int y = 0; y < part.height; ++y)
            format.expand(rows + y * format.rowBytes(part.width), part.width,
                          &image.at(pass.first.x, pass.first.y + y * pass.step.y), pass.step.x);
        rows += bytesOf(part);
    }
    return image;
}

std::pair<Size, Chunks> checkedChunks(std::string_view bytes, const std::string& name) {
    const auto size = headerSize(bytes);
    if (!size)
        failTorn(name, "it does not start as a PNG");
    Chunks chunks = readChunks(bytes, name);
    if (chunks.header.size() != 13 || size->width <= 0 || size->height <= 0 || Byte(chunks.header[12]) > 1)
        failTorn(name, "its header is wrong");
    checkImageLimits(*size, name);
    return {*size, std::move(chunks)};
}

} // namespace

std::optional<Size> headerSize(std::string_view bytes) {
    if (!bytes.starts_with(signature) || bytes.size() < 24 || bytes.substr(12, 4) != "IHDR")
        return std::nullopt;
    return Size{int(bigEndian(bytes.substr(16))), int(bigEndian(bytes.substr(20)))};
}

Image decode(std::string_view bytes, const std::string& name, std::span<const Rect> needed) {
    const auto [size, chunks] = checkedChunks(bytes, name);
    const PixelFormat format(chunks, name);
    if (chunks.header[12] == 1)
        return decodePasses(chunks, format, size, adam7, name);
    return format.isRgba() ? decodeInPlace(chunks, format, size, name, needed)
                           : decodePasses(chunks, format, size, {&everyPixel, 1}, name);
}

std::optional<Indices> decodeIndices(std::string_view bytes, const std::string& name) {
    const auto [size, chunks] = checkedChunks(bytes, name);
    const PixelFormat format(chunks, name);
    if (!format.palette() || chunks.header[12] == 1)
        return std::nullopt;
    const std::size_t stride = format.rowBytes(size.width), total = (stride + 1) * size.height;
    Buffer<Byte> rows(total + surplusBytes);
    unpack(chunks, rows.data(), total, name);
    unfilterRows(format, rows.data(), size, name);
    Indices indices{Raster<Byte>(size), *format.palette()};
    for (int y = 0; y < size.height; ++y)
        format.copyIndices(rows.data() + y * stride, size.width, indices.values.row(y));
    return indices;
}

} // namespace cellbake::png
