// The image formats other than PNG, for decode.cpp. Each gives the pixels that Qt, and so Tiled, gives.
#pragma once

#include "image/image.hpp"

#include <exception>
#include <string_view>

namespace cellbake::formats {

struct Damaged : std::exception {};
/// Thrown for a variant of a format that we cannot read. The file itself may be sound.
struct Unsupported : std::exception {};

// Each size function reads only the header. The caller checks that size against the limits, and then passes
// it to the format's decode function.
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
