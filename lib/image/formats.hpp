// The image formats other than PNG, for decode.cpp. Each gives the pixels that Qt, and so Tiled, gives.
#pragma once

#include "image/image.hpp"

#include <exception>
#include <string_view>

namespace cellbake::formats {

struct Damaged : std::exception {};
/// Thrown for a variant of a format that we cannot read. The file itself may be sound.
struct Unsupported : std::exception {};
/// Thrown when the layers of an image are past the limits, though the image is not.
struct TooManyPixels : std::exception {};

/// Throws when the bytes end too soon.
inline std::string_view slice(std::string_view bytes, std::size_t at, std::size_t count) {
    if (at > bytes.size() || count > bytes.size() - at)
        throw Damaged();
    return bytes.substr(at, count);
}

inline std::uint32_t littleEndian(std::string_view bytes, std::size_t at, std::size_t count) {
    std::uint32_t value = 0;
    for (int shift = 0; const char byte : slice(bytes, at, count)) {
        value |= std::uint32_t(std::uint8_t(byte)) << shift;
        shift += 8;
    }
    return value;
}

// Each size function reads only the header. The caller checks that size against the limits, and then passes
// it to the format's decode function.
bool isAseprite(std::string_view bytes);
Size asepriteSize(std::string_view bytes);
Image decodeAseprite(std::string_view bytes, Size size);

Size bmpSize(std::string_view bytes);
Image decodeBmp(std::string_view bytes, Size size);

Size gifSize(std::string_view bytes);
Image decodeGif(std::string_view bytes, Size size);

Size jpegSize(std::string_view bytes);
Image decodeJpeg(std::string_view bytes, Size size);

Size tgaSize(std::string_view bytes);
Image decodeTga(std::string_view bytes, Size size);

Size webpSize(std::string_view bytes);
Image decodeWebp(std::string_view bytes, Size size);

} // namespace cellbake::formats
