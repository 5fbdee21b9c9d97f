#include "image/decode.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "image/formats.hpp"
#include "image/image_limits.hpp"
#include "image/png_reader.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace {

struct Format {
    std::string_view name;
    Size (*size)(std::string_view bytes);
    /// Null for PNG, whose reader words its own errors.
    Image (*decode)(std::string_view bytes, Size size);
};

Size pngSize(std::string_view bytes) {
    return png::headerSize(bytes).value_or(Size{});
}

/// Tells the format by the content, as Tiled does, since the file's extension may be wrong.
Format formatOf(std::string_view bytes, const std::string& name) {
    using namespace formats;
    if (isAseprite(bytes))
        return {"Aseprite file", asepriteSize, decodeAseprite};
    if (bytes.starts_with("\x89PNG"))
        return {"PNG", pngSize, nullptr};
    if (bytes.starts_with("\xFF\xD8"))
        return {"JPEG", jpegSize, decodeJpeg};
    if (bytes.starts_with("GIF8"))
        return {"GIF", gifSize, decodeGif};
    if (bytes.starts_with("BM"))
        return {"BMP", bmpSize, decodeBmp};
    if (bytes.starts_with("RIFF") && bytes.substr(0, 12).ends_with("WEBP"))
        return {"WebP", webpSize, decodeWebp};
    // TGA has no signature. Its second byte says whether it has a palette, and its third how it is packed.
    if (bytes.size() > 2 && std::uint8_t(bytes[1]) <= 1 &&
        std::string_view("\1\2\3\11\12\13").find(bytes[2]) != std::string_view::npos)
        return {"TGA", tgaSize, decodeTga};
    if (const auto damage = findDamage(bytes))
        throw Error(name, damage->cause);
    throw Error(name,
                "this image format is unsupported; export it as PNG, JPEG, GIF, BMP, TGA, WebP or Aseprite");
}

/// Calls `read`, and turns its failure into an Error that a user can act on.
template <class Read>
auto blaming(const std::string& name, const Format& format, Read read) {
    try {
        return read();
    } catch (const formats::Damaged&) {
        throw Error(name, fmt::format("the {} is damaged; restore it or export it again", format.name));
    } catch (const formats::Unsupported&) {
        throw Error(name, "this kind of image is unsupported; export it as PNG");
    } catch (const formats::TooManyPixels&) {
        throw Error(
            name,
            fmt::format("its layers hold more than the limit of {} px each or {} px in all; export it as PNG",
                        limits::imagePixels, limits::decodedPixels));
    }
}

} // namespace

Size imageSize(std::string_view bytes, const std::string& name) {
    const Format format = formatOf(bytes, name);
    return blaming(name, format, [&] {
        const Size size = format.size(bytes);
        if (size.width <= 0 || size.height <= 0)
            throw formats::Damaged();
        checkImageLimits(size, name);
        return size;
    });
}

Image decodeImage(std::string_view bytes, const std::string& name, std::span<const Rect> needed) {
    const Format format = formatOf(bytes, name);
    const Size size = imageSize(bytes, name);
    return format.decode ? blaming(name, format, [&] { return format.decode(bytes, size); })
                         : png::decode(bytes, name, needed);
}

} // namespace cellbake
