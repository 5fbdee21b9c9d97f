// Paints and shrinks what lies in an area. A map repeats itself, so the area is cut into squares of about a
// tile, and each distinct stack of images in a square is painted only once.
#pragma once

#include "loader/averages.hpp"
#include "loader/loaded_cell.hpp"

#include <unordered_map>

namespace cellbake::loader {

/// A part of an image, or a block of a pack, and where it lies.
struct Stroke {
    Rect to;
    Point from; ///< The top-left of the part, in the image or the block.
    const ImagePtr* image = nullptr;
    std::uint64_t block = 0; ///< Its number, where there is no image.
};

class Reducer {
public:
    explicit Reducer(const BakedMap& map);

    /// Paints `strokes` over each other in `area`, and adds that to `target`, whose top-left is the reduced
    /// pixel `corner`. Strokes that `repeat` elsewhere are remembered. Throws an Error for a damaged page.
    void add(Averages& target, Point corner, int reduction, const Rect& area, std::span<const Stroke> strokes,
             bool repeat);
    /// Forgets all stacks and lets go of their images, if they have grown too many. Says whether it did.
    bool forgetIfFull();

private:
    Averages reduce(const Rect& area, std::span<const Stroke> strokes, int reduction);
    /// The image of a stroke, and where its `from` lies in that.
    std::pair<const Image*, Point> sourceOf(const Stroke& stroke);

    const BlockReader* blocks_;
    BlockGrid squares_{{32, 32}, {}};
    std::vector<std::vector<Stroke>> stacks_;
    Image canvas_;

    std::unordered_map<std::uint64_t, Averages> known_; ///< By a fingerprint of the stack.
    std::set<ImagePtr> images_; ///< A fingerprint has their addresses, so no other image may get those.
    std::map<std::size_t, ImagePtr> pages_;
    std::size_t bytes_ = 0; ///< Of those three.
};

} // namespace cellbake::loader
