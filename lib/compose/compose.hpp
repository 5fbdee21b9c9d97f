#pragma once

#include "compose/canvas.hpp"
#include "compose/lifting.hpp"

namespace cellbake {

/// The picture of a slice, which leaves out its `lifted` sprites. Nothing when no pixel of the cell shows.
std::optional<Painting> composePicture(const Slices& slices, const Slice& slice,
                                       const std::vector<Lifted>& lifted, const Bitmaps& bitmaps);

} // namespace cellbake
