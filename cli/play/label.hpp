// Text in capitals of 3x5 dots, so that the player needs no font file.
#pragma once

#include "screen.hpp"

namespace cellbake::play {

inline constexpr int labelHeight = 14;

/// One line on a dark ground. What the alphabet lacks shows as a question mark.
void drawLabel(Screen& screen, Vec2 corner, std::string_view text, Pixel colour = white);

} // namespace cellbake::play
