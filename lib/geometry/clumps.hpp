// Sorts boxes into clumps that do not touch each other, so that each can be worked on alone.
#pragma once

#include "geometry/contour.hpp"

namespace cellbake {

struct ClumpBox {
    Fixed low, high;
    bool isFull = false; ///< Another box that lies within this one adds nothing, and may be left out.
};

struct ClumpMember {
    std::uint32_t clump, box;

    auto operator<=>(const ClumpMember&) const = default;
};

/// Sorted. Boxes that touch are in one clump, and where many lie close, so are some that do not.
std::vector<ClumpMember> clumpsOf(const std::vector<ClumpBox>& boxes);

} // namespace cellbake
