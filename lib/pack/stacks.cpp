#include "pack/stacks.hpp"

#include "pack/hash_numbers.hpp"

#include <numeric>

namespace cellbake {
namespace {

/// Blocks are sorted by likeness within square regions, this many blocks a side. Larger regions compress
/// better, but then a view needs more pages.
constexpr int regionSide = 64;

bool hides(const Bitmap& bitmap, Point at, const Rect& block, BlendMode mode) {
    return bitmap.isOpaque && mode == BlendMode::normal && Rect::at(at, bitmap.size).contains(block);
}

} // namespace

Stacks::Stacks(const BlockGrid& grid, const std::vector<std::vector<const Slice*>>& alike,
               const Slices& slices, const Lifter& lifter, const Bitmaps& bitmaps, Workers& workers)
    : grid_(grid), slices_(slices), bitmaps_(bitmaps) {
    for (const std::vector<const Slice*>& group : alike) {
        std::map<Point, std::size_t> byPhase;
        for (const Slice* slice : group) {
            const Rect area = slices.imageRectOf(*slice);
            const Point phase = area.corner() - grid.rectOf(grid.blocksUnder(area).first).corner();
            const auto [entry, isNew] = byPhase.try_emplace(phase, pictures.size());
            (isNew ? pictures.emplace_back() : pictures[entry->second]).slices.push_back(slice);
        }
    }
    std::vector<std::vector<Hash>> hashes(pictures.size());
    workers.forEach(pictures.size(), [&](std::size_t i) { hashes[i] = sortIntoBlocks(pictures[i], lifter); });

    HashNumbers numbers;
    std::vector<std::uint32_t> lastUser;
    for (std::uint32_t index = 0; index < pictures.size(); ++index) {
        Picture& picture = pictures[index];
        picture.stacks.resize(hashes[index].size(), empty);
        for (std::uint32_t block = 0; block < picture.stacks.size(); ++block) {
            if (hashes[index][block] == 0)
                continue;
            const auto [number, isNew] = numbers.numberOf(hashes[index][block]);
            if (isNew) {
                distinct.push_back({{picture.sprites.data() + picture.starts[block],
                                     picture.sprites.data() + picture.starts[block + 1]},
                                    &picture});
                lastUser.push_back(empty);
            }
            if (lastUser[number] != index)
                distinct[number].users += std::uint32_t(picture.slices.size());
            lastUser[number] = index;
            picture.stacks[block] = number;
            ++filledBlocks;
        }
    }
}

std::vector<Hash> Stacks::sortIntoBlocks(Picture& picture, const Lifter& lifter) const {
    const Slice& slice = *picture.slices.front();
    const Rect area = slices_.imageRectOf(slice);
    const BlendMode mode = picture.mode = slices_.scene.layout.planes[slice.plane].blend;
    const Grid regions{{regionSide * grid_.size.width, regionSide * grid_.size.height}};
    picture.region =
        std::uint64_t(slice.plane) << 40 |
        nearnessOrder(regions.cellAt(slices_.rectOf(slice).corner() - slices_.scene.layout.bounds.corner()));
    const CellRange range = grid_.blocksUnder(area);
    const auto count = std::size_t(range.count());
    const int columns = range.last.column - range.first.column + 1;

    // From the top down, so that what an opaque sprite hides is never listed.
    std::vector<Hash> hashes(count);
    std::vector<char> isHidden(count);
    std::vector<std::pair<std::uint32_t, Sprite>> shown;
    shown.reserve(slice.sprites.size());
    picture.starts.resize(count + 1);
    forEachStillFromTop(slice, lifter.lift(slice), [&](std::uint32_t position) {
        const Sprite& sprite = slices_.spriteAt(slice, position);
        const Bitmap& bitmap = bitmaps_.stillOf(sprite.look);
        const Rect part = bitmap.visible.moved(sprite.at).clipped(area);
        if (part.empty())
            return;
        grid_.blocksUnder(part).forEach([&](Cell block) {
            const auto index =
                std::uint32_t((block.row - range.first.row) * columns + block.column - range.first.column);
            if (isHidden[index])
                return;
            const Rect rect = grid_.rectOf(block);
            const std::array<Hash, 3> words{hashes[index], Hash(mode) << 32 | sprite.look,
                                            std::bit_cast<Hash>(sprite.at - rect.corner())};
            hashes[index] = hashBytes(words.data(), sizeof words);
            isHidden[index] = char(hides(bitmap, sprite.at, rect, mode));
            shown.emplace_back(index, Sprite{sprite.at - rect.corner(), sprite.look});
            ++picture.starts[index];
        });
    });
    std::partial_sum(picture.starts.begin(), picture.starts.end(), picture.starts.begin());
    picture.sprites.resize(shown.size());
    for (const auto& [index, sprite] : shown)
        picture.sprites[--picture.starts[index]] = sprite;
    return hashes;
}

Stacks::Likeness Stacks::Stack::likeness() const {
    // The uppermost sprite comes first, since it shows the most.
    const auto lookAt = [&](std::size_t depth) -> std::uint64_t {
        return depth < sprites.size() ? 1 + sprites.rbegin()[std::ptrdiff_t(depth)].look : 0;
    };
    return {picture->region, lookAt(0) << 32 | lookAt(1), lookAt(2) << 32 | lookAt(3)};
}

Painting Stacks::paint(const Stack& stack) const {
    // The whole block is painted, also where it reaches out of the cell, so that other cells can share it.
    const Rect block = Rect::at({}, grid_.size);
    std::vector<Stroke> strokes;
    strokes.reserve(stack.sprites.size());
    for (const Sprite& sprite : stack.sprites) {
        const Bitmap& bitmap = bitmaps_.stillOf(sprite.look);
        strokes.push_back({&bitmap, sprite.at, bitmap.visible.moved(sprite.at).clipped(block)});
    }
    const BlendMode mode = stack.picture->mode;
    return paintStrokes(grid_.size, strokes, mode,
                        hides(*strokes.front().bitmap, strokes.front().at, block, mode));
}

} // namespace cellbake
