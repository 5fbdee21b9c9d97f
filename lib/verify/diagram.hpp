#pragma once

#include "image/image.hpp"
#include "verify/verify.hpp"

namespace cellbake {

/// The map with its grid, outlines and entities, and a ring round each finding that has a place.
/// Without a `scale`, a large `rect` is reduced to 4096 px a side. The verdict must have a folder.
Image drawVerdict(const Verdict& verdict, std::optional<Rect> rect, std::optional<double> scale,
                  Workers& workers);

} // namespace cellbake
