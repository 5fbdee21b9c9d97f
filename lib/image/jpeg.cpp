// Through libjpeg-turbo, as in Qt. Other decoders round the colours differently.
#include "image/formats.hpp"

#include <csetjmp>
#include <cstdio> // jpeglib.h needs FILE.

#include <jpeglib.h>

#include <jerror.h>

namespace cellbake::formats {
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

} // namespace cellbake::formats
