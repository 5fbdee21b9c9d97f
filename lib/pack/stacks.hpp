// Finds, without painting, which blocks of a map must look alike: those with the same stack of sprites.
#pragma once

#include "compose/canvas.hpp"
#include "compose/lifting.hpp"
#include "format/blocks.hpp"

namespace cellbake {

class Stacks {
public:
    static constexpr std::uint32_t empty = UINT32_MAX;

    /// Slices that look alike and have the same offset from the grid of blocks, and so share one list of
    /// blocks.
    struct Picture {
        std::vector<const Slice*> slices;
        std::vector<std::uint32_t> stacks{}; ///< Coat after coat, and in each for every place, row by row.
    };

    struct Stack {
        std::vector<Sprite> sprites; ///< From the bottom, placed from the block's corner.
        BlendMode mode;
        std::uint32_t users = 0; ///< How many slices show it.
    };

    /// Each group of `alike` holds slices that look alike. The pictures keep their order.
    Stacks(const BlockGrid& grid, const std::vector<std::vector<const Slice*>>& alike, const Slices& slices,
           const Lifter& lifter, const Bitmaps& bitmaps, Workers& workers);

    std::vector<Picture> pictures;
    std::vector<Stack> distinct;
    std::size_t filledPlaces = 0; ///< In all the pictures.

    Size blockSize() const { return grid_.size; }
    Painting paint(const Stack& stack) const;

private:
    BlockGrid grid_;
    const Bitmaps& bitmaps_;
};

} // namespace cellbake
