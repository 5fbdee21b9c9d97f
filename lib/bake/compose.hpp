#pragma once

#include "bake/lifting.hpp"

namespace cellbake {

/// The PNG of a slice without its `lifted` sprites. Nothing when no pixel of the cell itself shows.
std::optional<std::string> composePng(const Slices& slices, const Slice& slice,
                                      const std::vector<Lifted>& lifted, const Stamps& stamps);

} // namespace cellbake
