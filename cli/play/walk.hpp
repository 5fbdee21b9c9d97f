// How the character is steered: by keys, or by a script such as "right:60,up+left+run:30,wait:5".
#pragma once

#include "core/space.hpp"

#include <string_view>
#include <vector>

namespace cellbake::play {

/// A step at a run is shorter than the character's radius. Box2D can lose a faster ball at a joint of a
/// chain.
inline constexpr double walkingSpeed = 120, runningSpeed = 240;

struct Steering {
    bool left = false, right = false, up = false, down = false, run = false;
    bool use = false; ///< Acts on a live tile, once for each leg of a script.

    /// In px a second, and no faster on a diagonal.
    Vec2 velocity() const;
};

class Walk {
public:
    /// Throws an Error that quotes the part that it does not understand.
    explicit Walk(std::string_view script);

    std::int64_t frames() const { return legs_.empty() ? 0 : legs_.back().endFrame; }
    /// After the last leg the character stands still.
    Steering at(std::int64_t frame) const;

private:
    struct Leg {
        Steering steering;
        std::int64_t endFrame;
    };

    std::vector<Leg> legs_;
};

} // namespace cellbake::play
