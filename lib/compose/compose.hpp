#pragma once

#include "compose/canvas.hpp"
#include "compose/lifting.hpp"

namespace cellbake {

/// Whether a sprite that is not `lifted` shows a pixel inside the cell. Only then has the cell a picture.
bool hasPicture(const Slices& slices, const Slice& slice, const std::vector<Lifted>& lifted,
                const Bitmaps& bitmaps);

/// The picture of a slice, if it has one, which leaves out its `lifted` sprites.
std::optional<Painting> composePicture(const Slices& slices, const Slice& slice,
                                       const std::vector<Lifted>& lifted, const Bitmaps& bitmaps);

} // namespace cellbake
