// The formats that libraries decode for us.
#include "image/formats.hpp"

#include <algorithm>
#include <csetjmp>
#include <cstdio> // jpeglib.h needs FILE.
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include <gif_lib.h>
#include <jpeglib.h>

#include <jerror.h> // It needs jpeglib.h.

#include <stb_image.h>
#include <webp/demux.h>

namespace cellbake::formats {

// The first frame of a GIF, through giflib.
namespace {

void check(int status) {
    if (status == GIF_ERROR)
        throw Damaged();
}

/// A GIF that has been read as far as the pixels of its first frame.
class FirstFrame {
public:
    explicit FirstFrame(std::string_view bytes) : unread_(bytes), file_(DGifOpen(&unread_, read, nullptr)) {
        if (!file_)
            throw Damaged();
        for (GifRecordType record = UNDEFINED_RECORD_TYPE; record != IMAGE_DESC_RECORD_TYPE;) {
            check(DGifGetRecordType(file_.get(), &record));
            if (record == TERMINATE_RECORD_TYPE)
                throw Damaged();
            if (record == EXTENSION_RECORD_TYPE)
                readExtension();
        }
        check(DGifGetImageDesc(file_.get()));
    }
    FirstFrame(const FirstFrame&) = delete;
    FirstFrame& operator=(const FirstFrame&) = delete;

    Size screenSize() const {
        const GifImageDesc& frame = file_->Image;
        return {file_->SWidth > 0 ? file_->SWidth : frame.Left + frame.Width,
                file_->SHeight > 0 ? file_->SHeight : frame.Top + frame.Height};
    }

    Image decode() {
        const GifImageDesc& frame = file_->Image;
        const ColorMapObject* palette = frame.ColorMap ? frame.ColorMap : file_->SColorMap;
        Image image(screenSize(), border());
        std::vector<GifPixelType> indices(frame.Width);
        const int shownWidth = std::min(frame.Width, image.size.width - frame.Left);
        for (const int y : rowOrder()) {
            check(DGifGetLine(file_.get(), indices.data(), frame.Width));
            for (int x = 0; x < shownWidth && frame.Top + y < image.size.height; ++x)
                image.at(frame.Left + x, frame.Top + y) = colour(palette, indices[x]);
        }
        return image;
    }

private:
    struct Close {
        void operator()(GifFileType* file) const { DGifCloseFile(file, nullptr); }
    };

    static int read(GifFileType* file, GifByteType* out, int wanted) {
        auto& unread = *static_cast<std::string_view*>(file->UserData);
        const std::size_t count = unread.copy(reinterpret_cast<char*>(out), wanted);
        unread.remove_prefix(count);
        return int(count);
    }

    void readExtension() {
        int code = 0;
        GifByteType* block = nullptr;
        check(DGifGetExtension(file_.get(), &code, &block));
        GraphicsControlBlock control{};
        if (code == GRAPHICS_EXT_FUNC_CODE && block &&
            DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK)
            transparentIndex_ = control.TransparentColor;
        while (block)
            check(DGifGetExtensionNext(file_.get(), &block));
    }

    std::vector<int> rowOrder() const {
        std::vector<int> rows;
        const auto add = [&](int first, int step) {
            for (int y = first; y < file_->Image.Height; y += step)
                rows.push_back(y);
        };
        if (file_->Image.Interlace)
            for (const auto& [first, step] : {std::pair{0, 8}, {4, 8}, {2, 4}, {1, 2}})
                add(first, step);
        else
            add(0, 1);
        return rows;
    }

    Pixel colour(const ColorMapObject* palette, int index) const {
        if (index == transparentIndex_)
            return transparent;
        if (!palette || index >= palette->ColorCount)
            return transparentIndex_ == NO_TRANSPARENT_COLOR ? rgba(0, 0, 0) : transparent;
        const GifColorType& entry = palette->Colors[index];
        return rgba(entry.Red, entry.Green, entry.Blue);
    }

    /// What shows round a frame that is smaller than the screen.
    Pixel border() const {
        return transparentIndex_ == NO_TRANSPARENT_COLOR ? colour(file_->SColorMap, file_->SBackGroundColor)
                                                         : transparent;
    }

    std::string_view unread_;
    std::unique_ptr<GifFileType, Close> file_;
    int transparentIndex_ = NO_TRANSPARENT_COLOR;
};

} // namespace

Size gifSize(std::string_view bytes) {
    return FirstFrame(bytes).screenSize();
}

Image decodeGif(std::string_view bytes, Size /*size*/) {
    return FirstFrame(bytes).decode();
}

// JPEG, through libjpeg-turbo, as in Qt. Other decoders round the colours differently.
namespace {

class Decoder {
public:
    explicit Decoder(std::string_view bytes) : bytes_(bytes) {
        info_.err = jpeg_std_error(&errors_);
        info_.client_data = this;
        errors_.error_exit = fail;
        errors_.emit_message = warn;
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { jpeg_destroy_decompress(&info_); }

    /// Reads the header, and the pixels too when there is an image of the right size to hold them.
    Size read(Image* image) {
        // libjpeg is C, so an exception cannot pass through it.
        if (setjmp(onError_) != 0) { // NOLINT(cert-err52-cpp)
            const int code = errors_.msg_code;
            if (code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED || code == JERR_CONVERSION_NOTIMPL)
                throw Unsupported();
            throw Damaged();
        }
        jpeg_create_decompress(&info_);
        jpeg_mem_src(&info_, reinterpret_cast<const unsigned char*>(bytes_.data()), bytes_.size());
        jpeg_read_header(&info_, TRUE);
        if (image)
            readPixels(*image);
        return {int(info_.image_width), int(info_.image_height)};
    }

private:
    [[noreturn]] static void fail(j_common_ptr info) {
        std::longjmp(static_cast<Decoder*>(info->client_data)->onError_, 1); // NOLINT(cert-err52-cpp)
    }

    /// After these warnings libjpeg would make up the pixels that it lacks.
    static void warn(j_common_ptr info, int /*level*/) {
        const int code = info->err->msg_code;
        if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
            code == JWRN_MUST_RESYNC)
            fail(info);
    }

    void readPixels(Image& image) {
        const bool isCmyk = info_.out_color_space == JCS_CMYK;
        if (!isCmyk)
            info_.out_color_space = JCS_EXT_RGBA;
        jpeg_start_decompress(&info_);
        for (int y = 0; y < image.size.height; ++y) {
            auto* row = reinterpret_cast<JSAMPROW>(image.row(y));
            jpeg_read_scanlines(&info_, &row, 1);
        }
        if (isCmyk)
            for (Pixel& pixel : image.values) {
                // Each ink is stored inverted, as Photoshop writes it.
                const auto light = [&](int ink) { return channelOf(pixel, ink) * channelOf(pixel, 3) / 255; };
                pixel = rgba(light(0), light(1), light(2));
            }
    }

    std::string_view bytes_;
    jpeg_decompress_struct info_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf onError_{};
};

} // namespace

Size jpegSize(std::string_view bytes) {
    return Decoder(bytes).read(nullptr);
}

Image decodeJpeg(std::string_view bytes, Size size) {
    Image image(size);
    Decoder(bytes).read(&image);
    return image;
}

// TGA, through stb_image.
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

// A still WebP, or the first frame of an animated one, through libwebp.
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
