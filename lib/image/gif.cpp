// The first frame of a GIF, through giflib.
#include "image/formats.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace cellbake::formats {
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

} // namespace cellbake::formats
