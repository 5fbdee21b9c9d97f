// Decides which sprites leave a cell's PNG for its .anim file: the animated ones, the covers of tile
// objects, and whatever lies over those.
#pragma once

#include "compose/bitmaps.hpp"
#include "compose/slices.hpp"

namespace cellbake {

struct Lifted {
    std::uint32_t position; ///< In the slice's sprites.
    /// Higher than the level of every lifted sprite that it covers. Sprites of one level may be drawn in any
    /// order.
    std::uint32_t level;
};

/// Calls `visit` with the position of each sprite that stays in the slice's picture, the uppermost first.
template <class Visit>
void forEachStillFromTop(const Slice& slice, const std::vector<Lifted>& lifted, Visit visit) {
    auto nextLifted = lifted.rbegin();
    for (auto position = std::uint32_t(slice.sprites.size()); position-- > 0;) {
        if (nextLifted != lifted.rend() && nextLifted->position == position)
            ++nextLifted;
        else
            visit(position);
    }
}

class Lifter {
public:
    /// Works only for the `wanted` slices, whose bitmaps must be in `bitmaps`.
    Lifter(const Slices& slices, const std::vector<const Slice*>& wanted, const Bitmaps& bitmaps,
           Workers& workers);

    /// The slice's lifted sprites, in draw order. One sprite covers another only where their pixels overlap.
    const std::vector<Lifted>& lift(const Slice& slice) const { return lifted_[&slice - slices_.all.data()]; }

    /// Whether a sprite shows a pixel inside `area` at any time.
    bool showsIn(const Sprite& sprite, const Rect& area) const;

private:
    std::vector<Lifted> findLifted(const Slice& slice) const;

    const Slices& slices_;
    /// By look: 1 where any frame shows a pixel.
    std::vector<Raster<std::uint8_t>> masks_;
    std::vector<std::vector<Lifted>> lifted_; ///< By slice.
};

} // namespace cellbake
