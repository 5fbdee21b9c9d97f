#include "image/png_rows.hpp"

#include "image/png_layout.hpp"

#include <cstring>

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

} // namespace

Buffer<Byte> indexedRows(const Raster<Byte>& indices, int depth) {
    const auto pack = depth == 1   ? packedRows<1>
                      : depth == 2 ? packedRows<2>
                      : depth == 4 ? packedRows<4>
                                   : packedRows<8>;
    return pack(indices);
}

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

} // namespace cellbake::png
