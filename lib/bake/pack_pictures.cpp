#include "bake/pack_pictures.hpp"

#include "bake/painting_limit.hpp"
#include "core/leb128.hpp"
#include "pack/pages.hpp"
#include "pack/stacks.hpp"

namespace cellbake {
namespace {

using Pictures = std::vector<std::vector<const Slice*>>;

/// Above this share of distinct blocks, whole cells are smaller: deflate finds the repeats within them, and
/// they need no lists.
constexpr double mostDistinctShare = 0.5;
/// The size of all pictures as PNGs is estimated from this many. Unless blocks beat the estimate by
/// `sureFactor`, all are encoded to compare the true sizes.
constexpr std::size_t sampledCells = 12;
constexpr double sureFactor = 1.5;
constexpr std::size_t cellsInWave = 128;

std::size_t bytesOf(const std::vector<std::string>& pngs) {
    std::size_t bytes = 0;
    for (const std::string& png : pngs)
        bytes += png.size();
    return bytes;
}

/// One way to store all the pictures.
struct BlockStore {
    BlockGrid grid;
    Pages pages;
    std::vector<std::pair<std::string, std::string>> lists{};
    std::string distinctLists{};

    /// An upper bound, which takes no compressing.
    std::size_t mostBytes() const { return pageBytes() + distinctLists.size(); }
    std::size_t bytes() const { return pageBytes() + ZipEntry(distinctLists, Effort::quick).bytes.size(); }
    std::size_t pageBytes() const {
        constexpr std::size_t bytesOfRecord = 12;
        return bytesOf(pages.pngs) + bytesOfRecord * pages.pngs.size();
    }
};

/// The content of a .blocks file, in LEB128. Empty when no block shows.
std::string listOf(const Stacks::Picture& picture, const Pages& pages) {
    std::string list;
    for (const std::uint32_t stack : picture.stacks)
        appendLeb128(list, stack == Stacks::empty ? 0 : pages.blockOfStack[stack]);
    return list.find_first_not_of('\0') == std::string::npos ? "" : list;
}

BlockStore storeOf(const BlockGrid& grid, const Stacks& stacks, const Scene& scene, Workers& workers) {
    BlockStore store{grid, makePages(stacks, scene.options.compression, workers)};
    for (const Stacks::Picture& picture : stacks.pictures)
        if (const std::string list = listOf(picture, store.pages); !list.empty()) {
            store.distinctLists += list;
            for (const Slice* slice : picture.slices)
                store.lists.emplace_back(blocksName(slice->cell, scene.layout.planes[slice->plane].name),
                                         list);
        }
    return store;
}

/// Encodes every `step`th picture from `first` up to `end`. A transparent one gives an empty string.
std::vector<std::string> encodeCells(const Pictures& pictures, std::size_t first, std::size_t end,
                                     std::size_t step, const FileMaker& maker, Workers& workers) {
    std::vector<std::string> pngs((std::min(end, pictures.size()) - first + step - 1) / step);
    workers.forEach(pngs.size(), [&](std::size_t i) {
        pngs[i] = maker.encodePicture(*pictures[first + i * step].front()).value_or("");
    });
    return pngs;
}

std::optional<BlockStore> smallestStore(const Pictures& pictures, const Slices& slices,
                                        const FileMaker& maker, Workers& workers) {
    std::optional<BlockStore> smallest;
    for (const BlockGrid& grid : blockGridsFor(slices.scene)) {
        const Stacks stacks(grid, pictures, slices, maker.lifter(), maker.bitmaps(), workers);
        if (double(stacks.distinct.size()) > mostDistinctShare * double(stacks.filledPlaces) &&
            slices.scene.options.compression != Compression::best)
            continue;
        if (BlockStore store = storeOf(grid, stacks, slices.scene, workers);
            !smallest || store.bytes() < smallest->bytes())
            smallest = std::move(store);
    }
    return smallest;
}

} // namespace

std::optional<BlockPages> packPictures(PackWriter& writer, const Slices& slices, const WorkPlan& plan,
                                       const FileMaker& maker, const Progress& progress, Workers& workers) {
    Pictures pictures = plan.pictures;
    std::stable_sort(pictures.begin(), pictures.end(), [](const auto& a, const auto& b) {
        return std::pair(a.front()->plane, nearnessOrder(a.front()->cell)) <
               std::pair(b.front()->plane, nearnessOrder(b.front()->cell));
    });
    const auto putCells = [&](std::size_t first, const std::vector<std::string>& pngs) {
        for (std::size_t i = 0; i < pngs.size(); ++i) {
            std::vector<std::string> names;
            for (const Slice* slice : pictures[first + i])
                names.push_back(slices.pictureNameOf(*slice));
            if (!pngs[i].empty())
                writer.putImage(names, pngs[i]);
        }
    };

    const auto putBlocks = [&](BlockStore store) {
        for (std::size_t page = 0; page < store.pages.pngs.size(); ++page)
            writer.putImage({pageName(page)}, store.pages.pngs[page]);
        for (const auto& [name, list] : store.lists)
            writer.put(name, list);
        return BlockPages{store.grid, store.pages.counts};
    };

    if (isVast(slices.scene)) {
        const BlockGrid grid = blockGridsFor(slices.scene).front();
        const Stacks stacks(grid, pictures, slices, maker.lifter(), maker.bitmaps(), workers);
        checkPainting(stacks);
        return putBlocks(storeOf(grid, stacks, slices.scene, workers));
    }
    std::optional<BlockStore> store = smallestStore(pictures, slices, maker, workers);
    if (!store) {
        for (std::size_t first = 0; first < pictures.size(); first += cellsInWave) {
            if (progress)
                progress(double(first) / double(pictures.size()));
            putCells(first, encodeCells(pictures, first, first + cellsInWave, 1, maker, workers));
        }
        return std::nullopt;
    }
    const std::size_t step = pictures.size() / sampledCells + 1;
    const std::vector<std::string> sample = encodeCells(pictures, 0, pictures.size(), step, maker, workers);
    const auto isNearEstimate = [&](std::size_t bytes) {
        return sureFactor * double(bytes * sample.size()) >= double(bytesOf(sample) * pictures.size());
    };
    if (isNearEstimate(store->mostBytes()) && isNearEstimate(store->bytes()))
        if (const auto all =
                step == 1 ? sample : encodeCells(pictures, 0, pictures.size(), 1, maker, workers);
            bytesOf(all) <= store->bytes()) {
            putCells(0, all);
            return std::nullopt;
        }
    return putBlocks(std::move(*store));
}

} // namespace cellbake
