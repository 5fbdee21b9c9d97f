// Text in the small font of stb_easy_font.h, so that no font file is needed. A character outside ASCII shows
// as a question mark.
#pragma once

#include "core/space.hpp"

#include <string_view>
#include <vector>

namespace cellbake {

int textWidth(std::string_view text);

/// The rectangles to fill for one line, from its top-left.
std::vector<Rect> strokesOf(std::string_view text);

} // namespace cellbake
