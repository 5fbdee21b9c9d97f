#include "image/png_reader.hpp"

#include "core/error.hpp"
#include "core/inflate.hpp"
#include "image/png_layout.hpp"

#include <libdeflate.h>

#include <array>
#include <cstring>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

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

/// Adds the four bytes of `a` to those of `b`, each by itself.
std::uint32_t addBytes(std::uint32_t a, std::uint32_t b) {
    constexpr std::uint32_t tops = 0x80808080;
    return ((a & ~tops) + (b & ~tops)) ^ ((a ^ b) & tops);
}

/// `paethPredictor` for four channels at once.
Pixel predictPixel(Pixel left, Pixel above, Pixel corner) {
#ifdef __SSE2__
    const auto widened = [](Pixel pixel) {
        return _mm_unpacklo_epi8(_mm_cvtsi32_si128(int(pixel)), _mm_setzero_si128());
    };
    const auto choose = [](__m128i mask, __m128i yes, __m128i no) {
        return _mm_or_si128(_mm_and_si128(mask, yes), _mm_andnot_si128(mask, no));
    };
    const __m128i a = widened(left), b = widened(above), c = widened(corner);
    const __m128i turningPoint = _mm_sub_epi16(_mm_sub_epi16(_mm_add_epi16(c, _mm_add_epi16(c, c)), b), a);
    const __m128i low = _mm_min_epi16(a, b), high = _mm_max_epi16(a, b);
    const __m128i result =
        choose(_mm_cmpgt_epi16(turningPoint, low), choose(_mm_cmpgt_epi16(high, turningPoint), c, low), high);
    return Pixel(_mm_cvtsi128_si32(_mm_packus_epi16(result, result)));
#else
    const auto channel = [&](int c) {
        return paethPredictor(channelOf(left, c), channelOf(above, c), channelOf(corner, c));
    };
    return rgba(channel(0), channel(1), channel(2), channel(3));
#endif
}

template <std::size_t step>
void undoPaeth(Byte* row, const Byte* above, std::size_t size) {
    const auto load = [](const Byte* bytes) {
        Pixel pixel = 0;
        for (std::size_t c = 0; c < step; ++c)
            pixel |= Pixel(bytes[c]) << 8 * c;
        return pixel;
    };
    Pixel left = 0, corner = 0;
    for (std::size_t i = 0; i < size; i += step) {
        const Pixel top = load(above + i);
        // Sprite sheets are mostly flat, and there the predictor is a whole neighbour and needs no
        // arithmetic.
        if (step != 4 || top != corner)
            left = predictPixel(left, top, corner);
        left = addBytes(left, load(row + i));
        for (std::size_t c = 0; c < step; ++c)
            row[i + c] = Byte(left >> 8 * c);
        corner = top;
    }
}

/// `step` is the number of bytes in a pixel.
template <std::size_t step>
bool unfilter(Byte filter, Byte* row, const Byte* above, std::size_t size) {
    if (filter == sub) {
        for (std::size_t i = step; i < size; ++i)
            row[i] += row[i - step];
    } else if (filter == up) {
        for (std::size_t i = 0; i < size; ++i)
            row[i] += above[i];
    } else if (filter == average) {
        for (std::size_t i = 0; i < size; ++i)
            row[i] += ((i < step ? 0 : row[i - step]) + above[i]) / 2;
    } else if (filter == paeth) {
        undoPaeth<step>(row, above, size);
    }
    return filter <= paeth;
}

/// Some programs write more data than the image has rows for, and readers pass over it.
constexpr std::size_t surplusBytes = 64 << 10;

std::size_t unpack(const Chunks& chunks, Byte* out, std::size_t capacity, const std::string& name) {
    const auto size = inflate(chunks.data, out, capacity + surplusBytes);
    if (!size)
        failTorn(name, "its pixels do not unpack");
    return *size;
}

/// Leaves the plain rows packed at the start of `rows`, which needs a spare byte for each row, and the
/// surplus.
template <std::size_t step>
void inflateRows(const Chunks& chunks, Byte* rows, std::size_t stride, std::size_t height,
                 const std::string& name) {
    if (unpack(chunks, rows, (stride + 1) * height, name) < (stride + 1) * height)
        failTorn(name, "it has too few pixels");
    const std::vector<Byte> zeros(stride);
    for (std::size_t y = 0; y < height; ++y) {
        Byte* row = rows + y * stride;
        const Byte filter = row[y];
        std::memmove(row, row + y + 1, stride);
        if (!unfilter<step>(filter, row, y == 0 ? zeros.data() : row - stride, stride))
            failTorn(name, "a row has an unknown filter");
    }
}

Image decodeRgba(const Chunks& chunks, Size size, const std::string& name) {
    Image image;
    image.size = size;
    image.values.resize(size.area() + (size.height + surplusBytes) / sizeof(Pixel) + 1);
    inflateRows<4>(chunks, reinterpret_cast<Byte*>(image.values.data()), size.width * sizeof(Pixel),
                   size.height, name);
    image.values.resize(size.area());
    return image;
}

Image decodeRgb(const Chunks& chunks, Size size, const std::string& name) {
    Image image;
    image.size = size;
    image.values.resize(size.area() + surplusBytes / sizeof(Pixel));
    auto* bytes = reinterpret_cast<Byte*>(image.values.data());
    inflateRows<3>(chunks, bytes, std::size_t(size.width) * 3, size.height, name);
    for (std::size_t i = size.area(); i-- > 0;)
        image.values[i] = rgba(bytes[3 * i], bytes[3 * i + 1], bytes[3 * i + 2]);
    image.values.resize(size.area());
    return image;
}

Image decodeIndexed(const Chunks& chunks, Size size, unsigned depth, const std::string& name) {
    if (chunks.palette.empty())
        failTorn(name, "it has no palette");
    std::array<Pixel, 256> colours{};
    for (std::size_t i = 0; i < std::min(colours.size(), chunks.palette.size() / 3); ++i)
        colours[i] =
            rgba(Byte(chunks.palette[3 * i]), Byte(chunks.palette[3 * i + 1]),
                 Byte(chunks.palette[3 * i + 2]), i < chunks.alphas.size() ? Byte(chunks.alphas[i]) : 255);
    const std::size_t stride = (size.width * depth + 7) / 8;
    Buffer<Byte> rows((stride + 1) * size.height + surplusBytes);
    inflateRows<1>(chunks, rows.data(), stride, size.height, name);
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        const Byte* in = rows.data() + y * stride;
        Pixel* out = image.row(y);
        if (depth == 8)
            std::transform(in, in + size.width, out, [&](Byte index) { return colours[index]; });
        else
            for (unsigned bit = 0; bit < size.width * depth; bit += depth)
                *out++ = colours[Byte(in[bit / 8] << bit % 8) >> (8 - depth)];
    }
    return image;
}

} // namespace

std::optional<Size> headerSize(std::string_view bytes) {
    if (!bytes.starts_with(signature) || bytes.size() < 24 || bytes.substr(12, 4) != "IHDR")
        return std::nullopt;
    return Size{int(bigEndian(bytes.substr(16))), int(bigEndian(bytes.substr(20)))};
}

std::optional<Image> decodeCommon(std::string_view bytes, const std::string& name) {
    const Chunks chunks = readChunks(bytes, name);
    if (chunks.header.size() != 13)
        failTorn(name, "its header is wrong");
    const Size size{int(bigEndian(chunks.header)), int(bigEndian(chunks.header.substr(4)))};
    const Byte depth = chunks.header[8], type = chunks.header[9], interlace = chunks.header[12];
    if (interlace == 0 && type == truecolourAlpha && depth == 8)
        return decodeRgba(chunks, size, name);
    if (interlace == 0 && type == truecolour && depth == 8 && chunks.alphas.empty())
        return decodeRgb(chunks, size, name);
    if (interlace == 0 && type == indexed && depth <= 8 && std::has_single_bit(depth))
        return decodeIndexed(chunks, size, depth, name);
    // stb_image would unpack any amount. No pixel has more than 8 bytes, and no row more than 7 passes.
    const std::size_t most = (std::size_t(size.width) * (depth > 8 ? 8 : 4) + 14) * size.height;
    unpack(chunks, Buffer<Byte>(most + surplusBytes).data(), most, name);
    return std::nullopt;
}

} // namespace cellbake::png
