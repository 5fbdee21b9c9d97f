// Finds, without painting, which blocks of a map must look alike: those with the same stack of sprites.
#pragma once

#include "compose/canvas.hpp"
#include "compose/lifting.hpp"
#include "core/hash.hpp"
#include "format/blocks.hpp"
#include "scene/scene.hpp"

#include <vector>

namespace cellbake {

/// Gives each distinct hash a number, counting from 0. It is asked once for every block of a map, and
/// std::unordered_map is too slow for that.
class HashNumbers {
public:
    /// The number, and whether it is new.
    std::pair<std::uint32_t, bool> numberOf(Hash hash) {
        if (2 * hashes_.size() >= slots_.size()) {
            slots_.assign(std::max<std::size_t>(1024, 4 * slots_.size()), unused);
            for (std::uint32_t number = 0; number < hashes_.size(); ++number)
                slotOf(hashes_[number]) = number;
        }
        std::uint32_t& slot = slotOf(hash);
        if (slot != unused)
            return {slot, false};
        slot = std::uint32_t(hashes_.size());
        hashes_.push_back(hash);
        return {slot, true};
    }

private:
    static constexpr std::uint32_t unused = UINT32_MAX;

    std::uint32_t& slotOf(Hash hash) {
        for (Hash probe = hash;; ++probe)
            if (std::uint32_t& slot = slots_[probe & (slots_.size() - 1)];
                slot == unused || hashes_[slot] == hash)
                return slot;
    }

    std::vector<Hash> hashes_;
    std::vector<std::uint32_t> slots_;
};

/// The grids that are worth trying. Blocks repeat best when they lie exactly on the map's tiles, so that grid
/// comes first; for the best compression, a finer and a coarser one follow.
std::vector<BlockGrid> blockGridsFor(const Scene& scene);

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
