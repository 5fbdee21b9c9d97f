#pragma once

#include "screen.hpp"

namespace cellbake::play {

inline constexpr int labelHeight = 14;

int labelWidth(std::string_view text);

/// One line on a dark ground. A character outside ASCII shows as a question mark.
void drawLabel(Screen& screen, Vec2 corner, std::string_view text, Pixel colour = white);

} // namespace cellbake::play
