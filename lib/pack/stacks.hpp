// Finds, without painting, which blocks of a map must look alike: those with the same stack of sprites.
#pragma once

#include "bake/canvas.hpp"
#include "bake/lifting.hpp"
#include "format/blocks.hpp"

namespace cellbake {

class Stacks {
public:
    static constexpr std::uint32_t empty = UINT32_MAX;

    /// Slices that look alike and have the same offset from the grid of blocks, and so share one list of
    /// blocks.
    struct Picture {
        std::vector<const Slice*> slices;
        std::vector<std::uint32_t> stacks{}; ///< For each block, row by row.
        /// Block b shows those of `sprites` from `starts[b]` up to `starts[b + 1]`, placed from its corner.
        std::vector<std::uint32_t> starts{};
        std::vector<Sprite> sprites{};
        BlendMode mode = BlendMode::normal;
        std::uint64_t region = 0; ///< A sort key: close numbers mean close places in one plane.
    };

    using Likeness = std::array<std::uint64_t, 3>;

    struct Stack {
        std::span<const Sprite> sprites; ///< From the bottom.
        const Picture* picture;          ///< The first that shows it.
        std::uint32_t users = 0;         ///< How many slices show it.

        /// A sort key that puts stacks together by region of the map, and within a region by their sprites.
        Likeness likeness() const;
    };

    /// Each group of `alike` holds slices that look alike. The pictures keep their order.
    Stacks(const BlockGrid& grid, const std::vector<std::vector<const Slice*>>& alike, const Slices& slices,
           const Lifter& lifter, const Bitmaps& bitmaps, Workers& workers);

    std::vector<Picture> pictures;
    std::vector<Stack> distinct;
    std::size_t filledBlocks = 0; ///< In all the pictures.

    Size blockSize() const { return grid_.size; }
    Painting paint(const Stack& stack) const;

private:
    /// Fills in the picture's sprites, and gives the hash of each block's stack; 0 for an empty one.
    std::vector<Hash> sortIntoBlocks(Picture& picture, const Lifter& lifter) const;

    BlockGrid grid_;
    const Slices& slices_;
    const Bitmaps& bitmaps_;
};

} // namespace cellbake
