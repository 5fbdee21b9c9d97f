// A still WebP, or the first frame of an animated one, through libwebp.
#include "image/formats.hpp"

#include <webp/demux.h>

#include <cstring>
#include <memory>

namespace cellbake::formats {

Size webpSize(std::string_view bytes) {
    Size size;
    if (!WebPGetInfo(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), &size.width,
                     &size.height))
        throw Damaged();
    return size;
}

Image decodeWebp(std::string_view bytes, Size size) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
        WebPAnimDecoderNew(&data, nullptr), &WebPAnimDecoderDelete);
    WebPAnimInfo info{};
    std::uint8_t* pixels = nullptr;
    int time = 0;
    if (!decoder || !WebPAnimDecoderGetInfo(decoder.get(), &info) ||
        Size{int(info.canvas_width), int(info.canvas_height)} != size ||
        !WebPAnimDecoderGetNext(decoder.get(), &pixels, &time))
        throw Damaged();
    Image image(size);
    std::memcpy(image.values.data(), pixels, size.area() * sizeof(Pixel));
    return image;
}

} // namespace cellbake::formats
