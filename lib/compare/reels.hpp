// Tells whether two lists of pictures and animations draw the same at every time.
#pragma once

#include "compare/timeline.hpp"
#include "format/animations.hpp"

#include <functional>

namespace cellbake::compare {

/// Equal for the copies of an animation that different cells hold.
Hash keyOf(const Animation& animation);

/// A still image or an animation, as pixels.
class Reel {
public:
    struct Frame {
        const Image* image;
        Point corner; ///< Of the frame in the image, which must hold all of it.
        int milliseconds;
    };

    /// Enough of a pixel's timeline to tell it from others.
    struct Summary {
        Hash timeline = 0; ///< 0 when the pixel never changes.
        Pixel first = transparent;
        bool isAlwaysOpaque = false;
    };

    /// Draws nothing.
    Reel() = default;
    Reel(Size size, std::vector<Frame> frames, bool loops);

    Size size() const { return size_; }
    std::size_t frameCount() const { return frames_.size(); }
    void drawFirstFrame(Image& target, Point to, BlendMode mode) const;
    Timeline timelineAt(Point pixel) const;
    Summary summaryAt(Point pixel) const;

private:
    Size size_;
    std::vector<Frame> frames_;
    bool loops_ = true;
    /// Only for an animation. Pixels that are equal in every frame share a summary.
    std::vector<Summary> summaries_;
    Raster<std::uint32_t> summaryIndex_;
};

/// Draws nothing when a frame is not in the atlas, which must outlive the reel.
Reel reelOf(const Animation& animation, const Image& atlas, int bleed);

struct PlacedReel {
    const Reel* reel;
    Point at;

    Rect rect() const { return Rect::at(at, reel->size()); }
};

/// In draw order.
using Reels = std::vector<PlacedReel>;

struct PixelMismatch : Mismatch {
    Point pixel;
};

/// Returns whether to go on.
using MismatchVisitor = std::function<bool(const PixelMismatch&)>;

/// Visits, once each, the pixels of `area` that differ at some time.
void forEachMismatch(const Rect& area, const Reels& one, const Reels& other, BlendMode mode,
                     const MismatchVisitor& visit);

std::optional<PixelMismatch> firstMismatch(const Rect& area, const Reels& one, const Reels& other,
                                           BlendMode mode);

} // namespace cellbake::compare
