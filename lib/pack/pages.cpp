#include "pack/pages.hpp"

#include "core/limits.hpp"
#include "image/png_writer.hpp"
#include "image/recolour.hpp"
#include "pack/stacks.hpp"

#include <bit>
#include <utility>

namespace cellbake {
namespace {

/// Blocks are painted and encoded this many pixels at a time, so that memory does not follow the map.
constexpr std::size_t wavePixels = 4 << 20;
/// Blocks with more colours would fill a page's palette a few at a time, and palettes would cost more than
/// they save.
constexpr std::size_t mostIndexedColours = 128;

/// Drops the unused colours of the palette and sorts the rest, so that equal blocks have equal bytes.
void tidy(IndexedImage& image) {
    std::array<bool, 256> isShown{};
    for (const std::uint8_t index : image.indices.values)
        isShown[index] = true;
    std::array<std::uint64_t, 256> shown; // Each colour, with its old index.
    std::size_t count = 0;
    for (std::size_t index = 0; index < image.colours.size(); ++index)
        if (isShown[index])
            shown[count++] = std::uint64_t(image.colours[index]) << 8 | index;
    std::sort(shown.begin(), shown.begin() + count);
    IndexTable table{{}, 0, int(image.colours.size())};
    image.colours.resize(count);
    for (std::size_t index = 0; index < count; ++index) {
        image.colours[index] = Pixel(shown[index] >> 8);
        table.indexOf[shown[index] & 255] = std::uint8_t(index);
    }
    copyIndices(image.indices, {}, image.indices, image.indices.rect(), table);
}

template <class Values>
Hash hashOf(const Values& values) {
    return hashBytes(values.data(), values.size() * sizeof values[0]);
}

struct Block {
    Painting pixels;
    Hash hash = 0; ///< 0 when no pixel shows.
};

Block blockOf(Painting pixels) {
    if (const auto* image = std::get_if<Image>(&pixels))
        if (auto fewer = indexColours(*image))
            pixels = std::move(*fewer);
    auto* indexed = std::get_if<IndexedImage>(&pixels);
    if (indexed)
        tidy(*indexed);
    if (indexed && indexed->colours.size() > mostIndexedColours) {
        Image image(indexed->indices.size);
        std::transform(indexed->indices.values.begin(), indexed->indices.values.end(), image.values.begin(),
                       [&](std::uint8_t index) { return indexed->colours[index]; });
        pixels = std::move(image);
        indexed = nullptr;
    }
    const Hash hash = !indexed ? hashOf(std::get<Image>(pixels).values)
                      : indexed->colours.back() == transparent
                          ? 0
                          : hashOf(indexed->indices.values) * 3 + hashOf(indexed->colours);
    return {std::move(pixels), hash};
}

/// A page that is being filled. It is one block wide, so that deflate meets each block whole, right after
/// those like it.
struct Page {
    std::vector<Painting> blocks;
    /// Each block's number in order of painting. Its final number is known only when the page is full.
    std::vector<std::uint32_t> numbers;
    Palette palette;

    /// False, and the page is unchanged, when the block's colours do not fit in the palette.
    bool add(Painting& block, std::uint32_t number) {
        if (const auto* indexed = std::get_if<IndexedImage>(&block);
            indexed && !palette.addAll(indexed->colours))
            return false;
        blocks.push_back(std::move(block));
        numbers.push_back(number);
        return true;
    }

    std::string encode(Compression compression) {
        if (const auto* first = std::get_if<Image>(&blocks.front())) {
            Image image({first->size.width, first->size.height * int(blocks.size())});
            Pixel* out = image.values.data();
            for (const Painting& block : blocks)
                out = std::copy(std::get<Image>(block).values.begin(), std::get<Image>(block).values.end(),
                                out);
            return encodePng(image, compression, Tiles::differ);
        }
        const Size size = std::get<IndexedImage>(blocks.front()).indices.size;
        IndexedImage image{Raster<std::uint8_t>({size.width, size.height * int(blocks.size())}),
                           palette.colours()};
        for (std::size_t i = 0; i < blocks.size(); ++i) {
            const auto& [indices, colours] = std::get<IndexedImage>(blocks[i]);
            IndexTable table{{}, 0, int(colours.size())};
            std::transform(colours.begin(), colours.end(), table.indexOf.begin(),
                           [&](Pixel colour) { return palette.indexOf(colour); });
            copyIndices(image.indices, {0, int(i) * size.height}, indices, indices.rect(), table);
        }
        return encodePng(image, compression, Tiles::differ);
    }
};

/// Keeps a few pages open at once, since a block that does not fit one page's palette may fit another's.
class PageFiller {
public:
    std::vector<Page> full;

    void add(Painting block, std::uint32_t number) {
        const auto* indexed = std::get_if<IndexedImage>(&block);
        const int height = indexed ? indexed->indices.size.height : std::get<Image>(block).size.height;
        std::vector<Page>& open = open_.at(block.index());
        auto page = std::find_if(open.begin(), open.end(), [&](Page& one) { return one.add(block, number); });
        if (page == open.end()) {
            if (open.size() == mostOpen)
                close(open, open.begin());
            open.emplace_back().add(block, number);
            page = std::prev(open.end());
        }
        if (int(page->blocks.size() + 1) * height > limits::atlasSide)
            close(open, page);
    }

    void closeAll() {
        for (std::vector<Page>& open : open_)
            while (!open.empty())
                close(open, open.begin());
    }

private:
    static constexpr std::size_t mostOpen = 2;

    void close(std::vector<Page>& open, std::vector<Page>::iterator page) {
        full.push_back(std::move(*page));
        open.erase(page);
    }

    std::array<std::vector<Page>, 2> open_; ///< The open pages with a palette, and those without.
};

/// The order in which to store the stacks. Those that many cells show come first, so that a view needs few
/// pages. The parts of one look follow each other, since they share their colours.
std::vector<std::uint32_t> storingOrder(const Stacks& stacks) {
    std::vector<std::tuple<int, std::uint32_t, std::uint32_t>> keys;
    keys.reserve(stacks.distinct.size());
    for (const Stacks::Stack& stack : stacks.distinct)
        keys.emplace_back(-int(std::bit_width(stack.users / 8)), stack.sprites.back().look,
                          std::uint32_t(keys.size()));
    std::sort(keys.begin(), keys.end());
    std::vector<std::uint32_t> order(keys.size());
    std::transform(keys.begin(), keys.end(), order.begin(), [](const auto& key) { return std::get<2>(key); });
    return order;
}

/// Takes the painted blocks in order, drops those that it has seen, and encodes the pages as they fill.
class PageStore {
public:
    PageStore(std::size_t stacks, Compression compression)
        : arrivalOfStack_(stacks, Stacks::empty), compression_(compression) {}

    void add(std::uint32_t stack, Block block) {
        if (block.hash == 0)
            return;
        const auto [number, isNew] = arrivals_.numberOf(block.hash);
        arrivalOfStack_[stack] = number;
        if (isNew) {
            filler_.add(std::move(block.pixels), number);
            finalNumbers_.push_back(0);
        }
    }

    void encodeFullPages(Workers& workers) {
        std::vector<Page> full = std::exchange(filler_.full, {});
        for (const Page& page : full) {
            pages_.counts.push_back(int(page.numbers.size()));
            for (const std::uint32_t number : page.numbers)
                finalNumbers_[number] = ++stored_;
        }
        const std::size_t done = pages_.pngs.size();
        pages_.pngs.resize(pages_.counts.size());
        workers.forEach(full.size(), [&](std::size_t i) {
            pages_.pngs[done + i] = std::exchange(full[i], {}).encode(compression_);
        });
    }

    Pages finish(Workers& workers) {
        filler_.closeAll();
        encodeFullPages(workers);
        for (const std::uint32_t arrival : arrivalOfStack_)
            pages_.blockOfStack.push_back(arrival == Stacks::empty ? 0 : finalNumbers_[arrival]);
        return std::move(pages_);
    }

private:
    // A block is numbered on arrival, and again when its page is full and its place is known.
    HashNumbers arrivals_;
    std::vector<std::uint32_t> arrivalOfStack_, finalNumbers_;
    std::uint32_t stored_ = 0;
    Compression compression_;
    PageFiller filler_;
    Pages pages_;
};

} // namespace

Pages makePages(const Stacks& stacks, Compression compression, Workers& workers) {
    const std::vector<std::uint32_t> order = storingOrder(stacks);
    const std::size_t wave = wavePixels / stacks.blockSize().area();
    const auto paintWave = [&](std::size_t first) {
        std::vector<Block> blocks(first < order.size() ? std::min(wave, order.size() - first) : 0);
        workers.forEachQuick(blocks.size(), [&](std::size_t i) {
            blocks[i] = blockOf(stacks.paint(stacks.distinct[order[first + i]]));
        });
        return blocks;
    };
    PageStore store(order.size(), compression);
    std::vector<Block> blocks = paintWave(0), next;
    // Only one core can fill the pages, so meanwhile the others paint the next wave.
    for (std::size_t first = 0; !blocks.empty(); first += wave, blocks = std::exchange(next, {}))
        workers.run({[&] {
                         for (std::size_t i = 0; i < blocks.size(); ++i)
                             store.add(order[first + i], std::move(blocks[i]));
                         store.encodeFullPages(workers);
                     },
                     [&] { next = paintWave(first + wave); }});
    return store.finish(workers);
}

} // namespace cellbake
