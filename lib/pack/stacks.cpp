#include "pack/stacks.hpp"

#include "pack/hash_numbers.hpp"

#include <numeric>

namespace cellbake {
namespace {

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
                distinct.push_back({index, block});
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
    const BlendMode mode = slices_.scene.layout.planes[slice.plane].blend;
    const CellRange range = grid_.blocksUnder(area);
    const auto count = std::size_t(range.count());
    const int columns = range.last.column - range.first.column + 1;

    // From the top down, so that what an opaque sprite hides is never listed.
    std::vector<Hash> hashes(count);
    std::vector<char> isHidden(count);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> shown;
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
            shown.emplace_back(index, position);
            ++picture.starts[index];
        });
    });
    std::partial_sum(picture.starts.begin(), picture.starts.end(), picture.starts.begin());
    picture.positions.resize(shown.size());
    for (const auto& [index, position] : shown)
        picture.positions[--picture.starts[index]] = position;
    return hashes;
}

Stacks::Likeness Stacks::likenessOf(const Stack& stack) const {
    // In larger regions more blocks are alike, but a view needs more pages.
    constexpr int regionSide = 64; // Blocks.
    const Grid regions{{regionSide * grid_.size.width, regionSide * grid_.size.height}};
    const Picture& picture = pictures[stack.picture];
    const Slice& slice = *picture.slices.front();
    const auto lookAt = [&](std::uint32_t depth) -> std::uint64_t {
        const std::uint32_t first = picture.starts[stack.block], end = picture.starts[stack.block + 1];
        return depth < end - first ? 1 + slices_.spriteAt(slice, picture.positions[end - 1 - depth]).look : 0;
    };
    const Cell region = regions.cellAt(slices_.rectOf(slice).corner() - slices_.scene.layout.bounds.corner());
    // The uppermost sprite comes first, since it shows the most.
    return {slice.plane << 40 | nearnessOrder(region), lookAt(0) << 32 | lookAt(1),
            lookAt(2) << 32 | lookAt(3)};
}

Painting Stacks::paint(const Stack& stack) const {
    const Picture& picture = pictures[stack.picture];
    const Slice& slice = *picture.slices.front();
    const auto [first, last] = grid_.blocksUnder(slices_.imageRectOf(slice));
    const int columns = last.column - first.column + 1;
    const Point corner =
        grid_.rectOf({first.column + int(stack.block) % columns, first.row + int(stack.block) / columns})
            .corner();
    // The whole block, also where it reaches out of the cell, since it then serves the next cell too.
    const Rect block = Rect::at({}, grid_.size);
    std::vector<Stroke> strokes;
    strokes.reserve(picture.starts[stack.block + 1] - picture.starts[stack.block]);
    for (std::uint32_t i = picture.starts[stack.block]; i < picture.starts[stack.block + 1]; ++i) {
        const Sprite& sprite = slices_.spriteAt(slice, picture.positions[i]);
        const Bitmap& bitmap = bitmaps_.stillOf(sprite.look);
        strokes.push_back(
            {&bitmap, sprite.at - corner, bitmap.visible.moved(sprite.at - corner).clipped(block)});
    }
    const BlendMode mode = slices_.scene.layout.planes[slice.plane].blend;
    return paintStrokes(grid_.size, strokes, mode,
                        hides(*strokes.front().bitmap, strokes.front().at, block, mode));
}

} // namespace cellbake
