#include "compose/compose.hpp"

#include <cstring>

namespace cellbake {
namespace {

/// Tracks which small squares of a cell lie wholly under opaque bitmaps.
class OpaqueSquares {
public:
    /// The grid of squares starts at `origin`, which lies in `area`.
    OpaqueSquares(const Rect& area, Point origin)
        : area_(area), first_(origin - Point{(origin.x - area.left + side - 1) & -side,
                                             (origin.y - area.top + side - 1) & -side}),
          covered_({squaresUpTo(area.right - first_.x), squaresUpTo(area.bottom - first_.y)}, 0) {}

    bool hides(const Rect& rect) const {
        const Rect at = rect.moved(-first_);
        const int left = at.left / side, width = squaresUpTo(at.right) - left;
        for (int y = at.top / side; y < squaresUpTo(at.bottom); ++y)
            if (std::memchr(covered_.row(y) + left, 0, std::size_t(width)))
                return false;
        return true;
    }

    void add(const Rect& rect) {
        // A square that the area's edge cuts needs covering only up to that edge.
        const Rect at = rect.moved(-first_);
        const Rect squares{rect.left == area_.left ? 0 : squaresUpTo(at.left),
                           rect.top == area_.top ? 0 : squaresUpTo(at.top),
                           rect.right == area_.right ? covered_.size.width : at.right / side,
                           rect.bottom == area_.bottom ? covered_.size.height : at.bottom / side};
        for (int y = squares.top; y < squares.bottom && !squares.empty(); ++y)
            std::memset(covered_.row(y) + squares.left, 1, std::size_t(squares.width()));
    }

private:
    static constexpr int side = 16;
    static int squaresUpTo(int pixels) { return (pixels + side - 1) / side; }

    Rect area_;
    Point first_;
    Raster<std::uint8_t> covered_;
};

bool showsIn(const Stroke& stroke, const Rect& area) {
    const Rect part = stroke.area.clipped(area);
    Buffer<Pixel> scratch;
    for (int y = part.top; y < part.bottom && !part.empty(); ++y) {
        const Pixel* row = stroke.bitmap->pixels(Point{part.left, y} - stroke.at, part.width(), scratch);
        if (std::any_of(row, row + part.width(), [](Pixel pixel) { return pixel != transparent; }))
            return true;
    }
    return false;
}

} // namespace

bool hasPicture(const Slices& slices, const Slice& slice, const std::vector<Lifted>& lifted,
                const Bitmaps& bitmaps) {
    auto nextLifted = lifted.begin();
    for (std::uint32_t position = 0; position < slice.sprites.size(); ++position) {
        const Sprite& sprite = slices.spriteAt(slice, position);
        const Bitmap& bitmap = bitmaps.stillOf(sprite.look);
        if (nextLifted != lifted.end() && nextLifted->position == position)
            ++nextLifted;
        else if (showsIn({&bitmap, sprite.at, bitmap.visible.moved(sprite.at)}, slices.rectOf(slice)))
            return true;
    }
    return false;
}

std::optional<Painting> composePicture(const Slices& slices, const Slice& slice,
                                       const std::vector<Lifted>& lifted, const Bitmaps& bitmaps) {
    if (!hasPicture(slices, slice, lifted, bitmaps))
        return std::nullopt;
    const Point corner = slices.imageRectOf(slice).corner();
    const Rect area = slices.imageRectOf(slice).moved(-corner), cell = slices.rectOf(slice).moved(-corner);
    // Tiles that overlap in a blended plane are combined in its mode, as each would be with what lies under
    // it.
    const BlendMode mode = slices.scene.layout.planes[slice.plane].blend;
    OpaqueSquares opaque(area, cell.corner());
    std::vector<Stroke> strokes;
    forEachStillFromTop(slice, lifted, [&](std::uint32_t position) {
        const Sprite& sprite = slices.spriteAt(slice, position);
        const Bitmap& bitmap = bitmaps.stillOf(sprite.look);
        const Stroke stroke{&bitmap, sprite.at - corner,
                            bitmap.visible.moved(sprite.at - corner).clipped(area)};
        if (stroke.area.empty() || opaque.hides(stroke.area))
            return;
        if (bitmap.isOpaque && mode == BlendMode::normal)
            opaque.add(stroke.area);
        strokes.push_back(stroke);
    });
    std::reverse(strokes.begin(), strokes.end());

    return paintStrokes(area.size(), strokes, mode, opaque.hides(area));
}

} // namespace cellbake
