// The .anim file: the sprites that are drawn over a cell's PNG, in order.
#pragma once

#include "core/space.hpp"

#include <optional>
#include <string>
#include <vector>

namespace cellbake {

struct Frame {
    int milliseconds = 0; ///< Above 0.
    int column = 0, row = 0;

    bool operator==(const Frame&) const = default;
};

/// Which of `frames`, each with its `milliseconds`, shows at a time on the global clock.
template <class Frames>
std::size_t frameIndexAt(const Frames& frames, bool loops, std::int64_t time) {
    std::int64_t period = 0;
    for (const auto& frame : frames)
        period += frame.milliseconds;
    if (loops)
        time -= floorDiv(time, period) * period;
    std::size_t index = 0;
    while (index + 1 < frames.size() && time >= frames[index].milliseconds)
        time -= frames[index++].milliseconds;
    return index;
}

/// In place of an index into the layout's tiers, for a sprite that is simply sorted among the actors.
inline constexpr int noTier = -1;

/// When a sprite is drawn: in its tier, by rising `sortY`, and then by rising `order`.
struct DrawKey {
    int tier = noTier;
    double sortY = 0;
    int order = 0;

    auto operator<=>(const DrawKey&) const = default;
};

struct Animation {
    std::string source; ///< The manifest's `srcPrefix`, and then the atlas's name.
    Size size;
    bool loops = true;         ///< Otherwise the last frame is held.
    std::vector<Frame> frames; ///< Never empty.
    std::vector<Point> places; ///< Top-left corners in world space.
    /// Only for a cover: a part of a plane that Tiled draws over a sprite, and that is drawn among the
    /// sprites.
    std::optional<DrawKey> cover{};

    bool operator==(const Animation&) const = default;

    const Frame& frameAt(std::int64_t time) const { return frames[frameIndexAt(frames, loops, time)]; }

    /// Where a frame lies in the atlas, inside its rim of `bleed` pixels.
    Rect atlasRect(const Frame& frame, int bleed) const {
        return Rect::at(
            {frame.column * (size.width + 2 * bleed) + bleed, frame.row * (size.height + 2 * bleed) + bleed},
            size);
    }
};

/// Throws an Error that blames the file `name`.
std::vector<Animation> readAnimations(std::string text, const std::string& name);

} // namespace cellbake
