// Through stb_image.
#include "image/formats.hpp"

#include <stb_image.h>

#include <algorithm>
#include <cstring>
#include <memory>

namespace cellbake::formats {
namespace {

/// Notices when stb_image needs more than the file has. It would go on as if zeros followed.
struct Input {
    std::string_view unread;
    /// The target of the first read. stb_image asks to fill it whether or not it needs that much.
    const char* lookAhead = nullptr;
    bool ranOut = false;

    static int read(void* user, char* out, int wanted) {
        Input& input = *static_cast<Input*>(user);
        if (!input.lookAhead)
            input.lookAhead = out;
        const auto count = int(input.unread.copy(out, wanted));
        input.ranOut = input.ranOut || count < (out == input.lookAhead ? 1 : wanted);
        skip(user, count);
        return count;
    }
    static void skip(void* user, int count) {
        std::string_view& unread = static_cast<Input*>(user)->unread;
        unread.remove_prefix(std::min<std::size_t>(count, unread.size()));
    }
    static int isAtEnd(void* user) { return static_cast<Input*>(user)->unread.empty(); }
};

} // namespace

Size tgaSize(std::string_view bytes) {
    Size size;
    // TGA has no signature, so a header that makes no sense is more likely another format's.
    if (!stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), int(bytes.size()), &size.width,
                               &size.height, nullptr))
        throw Unsupported();
    return size;
}

Image decodeTga(std::string_view bytes, Size size) {
    Input input{bytes};
    const stbi_io_callbacks callbacks{Input::read, Input::skip, Input::isAtEnd};
    Size decoded;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_callbacks(&callbacks, &input, &decoded.width, &decoded.height, nullptr, 4),
        &stbi_image_free);
    if (!pixels || decoded != size || input.ranOut)
        throw Damaged();
    Image image(size);
    std::memcpy(image.values.data(), pixels.get(), size.area() * sizeof(Pixel));
    return image;
}

} // namespace cellbake::formats
