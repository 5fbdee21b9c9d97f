// The colour of one pixel over all time.
#pragma once

#include "core/blend_mode.hpp"
#include "core/hash.hpp"
#include "image/image.hpp"

#include <optional>
#include <vector>

namespace cellbake::compare {

/// Is kept in a normal form, so two timelines are equal exactly when they show the same at every time.
struct Timeline {
    struct Frame {
        Pixel colour;
        int milliseconds;
    };

    struct Change {
        std::int64_t time;
        Pixel colour;

        bool operator==(const Change&) const = default;
    };

    /// Without `loops`, the last frame is held.
    Timeline(const std::vector<Frame>& frames, bool loops);

    bool operator==(const Timeline&) const = default;
    bool isAlwaysOpaque() const;
    Hash hash() const;

    Pixel first;
    std::vector<Change> changes; ///< Of one period, in order.
    std::int64_t period = 0;     ///< The shortest one; 0 when the changes come to an end.
};

struct Mismatch {
    /// Absent when the search ran out of steps before it had shown the two to be equal or different.
    std::optional<std::int64_t> time;
};

/// Plays two lists of timelines, each drawn from first to last, until they differ or both start over. With
/// unrelated periods that can take almost for ever, so each step is counted off `stepsLeft`.
std::optional<Mismatch> firstMismatch(std::span<const Timeline> one, std::span<const Timeline> other,
                                      BlendMode mode, std::int64_t& stepsLeft);

} // namespace cellbake::compare
