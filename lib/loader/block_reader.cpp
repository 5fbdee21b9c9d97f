#include "loader/block_reader.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "format/names.hpp"
#include "image/over.hpp"
#include "image/png_reader.hpp"

namespace cellbake::loader {

/// Pages are most of what the loader keeps, so one with a palette stays as indices.
struct BlockReader::Page {
    Page(std::string_view bytes, const std::string& name) : indices(png::decodeIndices(bytes, name)) {
        if (!indices)
            image = png::decode(bytes, name);
    }

    Size size() const { return indices ? indices->values.size : image.size; }

    void copyRow(Point from, int width, Pixel* out) const {
        if (!indices)
            std::copy_n(image.row(from.y) + from.x, width, out);
        else
            std::ranges::transform(
                std::span(indices->values.row(from.y) + from.x, width), out,
                [palette = indices->palette.data()](std::uint8_t index) { return palette[index]; });
    }

    std::optional<png::Indices> indices;
    Image image;
};

BlockReader::BlockReader(const BlockPages& pages, std::shared_ptr<const FileSource> files)
    : grid_(pages.grid), firstOfPage_{1}, files_(std::move(files)) {
    for (const int count : pages.counts)
        firstOfPage_.push_back(firstOfPage_.back() + count);
}

std::vector<std::uint64_t> BlockReader::readList(const std::string& name, const Rect& area) const {
    // LEB128: seven bits to a byte, the lowest first. The top bit says that more follow.
    std::vector<std::uint64_t> numbers;
    int shift = 0;
    for (const unsigned char byte : files_->read(name)) {
        if (shift == 0)
            numbers.push_back(0);
        if (shift > 28 || (numbers.back() |= std::uint64_t(byte & 127) << shift) >= firstOfPage_.back())
            throw Error(files_->describe(name), "it lists a block that the pack does not have");
        shift = byte < 128 ? 0 : shift + 7;
    }
    const auto places = std::size_t(grid_.blocksUnder(area).count());
    if (shift != 0 || numbers.empty() || numbers.size() % places != 0 || numbers.size() > mostCoats * places)
        throw Error(files_->describe(name), "it does not list one block for each place in the cell");
    return numbers;
}

std::string BlockReader::pageBytes(std::size_t page) const {
    const std::string name = pageName(page);
    std::string bytes = files_->read(name);
    const Size size = png::headerSize(bytes).value_or(Size());
    const std::int64_t room = std::int64_t(size.width / grid_.size.width) * (size.height / grid_.size.height);
    if (std::max(size.width, size.height) > limits::atlasSide ||
        room < std::int64_t(firstOfPage_[page + 1] - firstOfPage_[page]))
        throw Error(files_->describe(name), "the page is not of a size for its blocks");
    return bytes;
}

Image BlockReader::readPage(std::size_t page) const {
    return png::decode(pageBytes(page), files_->describe(pageName(page)));
}

std::size_t BlockReader::pageOf(std::uint64_t block) const {
    return std::size_t(std::ranges::upper_bound(firstOfPage_, block) - firstOfPage_.begin() - 1);
}

Point BlockReader::cornerOf(std::uint64_t block, std::size_t page, Size pageSize) const {
    const int slot = int(block - firstOfPage_[page]), columns = pageSize.width / grid_.size.width;
    return Grid{grid_.size}.rectOf({slot % columns, slot / columns}).corner();
}

Image BlockReader::readPicture(const std::string& name, const Rect& area) const {
    const std::vector<std::uint64_t> numbers = readList(name, area);
    const auto places = std::size_t(grid_.blocksUnder(area).count());
    Image picture(area.size());
    for (std::size_t first = 0; first < numbers.size(); first += places)
        drawCoat(picture, area, std::span(numbers).subspan(first, places), first == 0);
    return picture;
}

void BlockReader::drawCoat(Image& picture, const Rect& area, std::span<const std::uint64_t> numbers,
                           bool isFirst) const {
    struct Use {
        std::uint64_t number;
        Cell block;
    };
    std::vector<Use> uses;
    uses.reserve(numbers.size());
    grid_.blocksUnder(area).forEach([&](Cell block) { uses.push_back({numbers[uses.size()], block}); });
    // Sorted by number, the blocks come page by page, so no page is decoded twice for one coat.
    std::sort(uses.begin(), uses.end(), [](const Use& a, const Use& b) { return a.number < b.number; });

    std::shared_ptr<const Page> page;
    std::vector<Pixel> coat(grid_.size.width);
    std::size_t index = 0;
    for (const auto [number, block] : uses) {
        const Rect place = grid_.rectOf(block).moved(-area.corner()), part = place.clipped(picture.rect());
        if (number == 0) {
            for (int y = part.top; y < part.bottom && isFirst; ++y)
                std::fill_n(picture.row(y) + part.left, part.width(), transparent);
            continue;
        }
        if (!page || number >= firstOfPage_[index + 1]) {
            index = pageOf(number);
            page =
                pages_.get(index, [&] { return Page(pageBytes(index), files_->describe(pageName(index))); });
        }
        const Point shift = cornerOf(number, index, page->size()) - place.corner();
        for (int y = part.top; y < part.bottom; ++y) {
            Pixel* out = picture.row(y) + part.left;
            page->copyRow(Point{part.left, y} + shift, part.width(), isFirst ? out : coat.data());
            if (!isFirst)
                overRow(coat.data(), out, part.width());
        }
    }
}

} // namespace cellbake::loader
