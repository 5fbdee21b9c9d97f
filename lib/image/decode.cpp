#include "image/decode.hpp"

#include "core/damage.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"
#include "image/image_limits.hpp"
#include "image/png_reader.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <cstring>
#include <memory>

namespace cellbake {
namespace {

const stbi_uc* stbBytes(std::string_view bytes) {
    return reinterpret_cast<const stbi_uc*>(bytes.data());
}

std::optional<Image> decodeWithStb(std::string_view bytes, Size size) {
    const bool isDeep = stbi_is_16_bit_from_memory(stbBytes(bytes), int(bytes.size())) != 0;
    Size decoded;
    const auto load = [&](auto loader) -> void* {
        return loader(stbBytes(bytes), int(bytes.size()), &decoded.width, &decoded.height, nullptr, 4);
    };
    const std::unique_ptr<void, decltype(&stbi_image_free)> pixels(
        isDeep ? load(stbi_load_16_from_memory) : load(stbi_load_from_memory), &stbi_image_free);
    if (!pixels || decoded != size)
        return std::nullopt;
    Image image(size);
    if (!isDeep) {
        std::memcpy(image.values.data(), pixels.get(), size.area() * sizeof(Pixel));
        return image;
    }
    // Rounded, as in Tiled; stb_image would drop the low byte.
    const auto* deep = static_cast<const stbi_us*>(pixels.get());
    std::transform(deep, deep + 4 * size.area(), reinterpret_cast<stbi_uc*>(image.values.data()),
                   [](unsigned value) { return stbi_uc((value + 128) / 257); });
    return image;
}

[[noreturn]] void failDamaged(std::string_view bytes, const std::string& name) {
    const auto damage = findDamage(bytes);
    throw Error(
        name, damage ? damage->cause
                     : "the image is damaged, or is not PNG, JPEG, GIF, BMP or TGA; export it again as PNG");
}

} // namespace

Size imageSize(std::string_view bytes, const std::string& name) {
    Size size = png::headerSize(bytes).value_or(Size{});
    if (size == Size{})
        stbi_info_from_memory(stbBytes(bytes), int(bytes.size()), &size.width, &size.height, nullptr);
    if (bytes.starts_with("BM") && size.height < 0 && size.height >= -limits::imageSide)
        size.height = -size.height; // A top-down BMP.
    if (size.width <= 0 || size.height <= 0)
        failDamaged(bytes, name);
    checkImageLimits(size, name);
    return size;
}

Image decodeImage(std::string_view bytes, const std::string& name) {
    const Size size = imageSize(bytes, name);
    if (png::headerSize(bytes))
        return png::decode(bytes, name);
    auto image = decodeWithStb(bytes, size);
    // Where a GIF, BMP or TGA is cut short, stb_image goes on as if zeros followed. So other bytes would
    // show.
    const bool mayBeMadeUp = !bytes.starts_with("\x89PNG") && !bytes.starts_with("\xFF\xD8");
    if (!image ||
        (mayBeMadeUp && decodeWithStb(std::string(bytes) + std::string(1024, '\x7E'), size) != image))
        failDamaged(bytes, name);
    return std::move(*image);
}

} // namespace cellbake
