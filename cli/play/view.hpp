// The map and the character, as one image at the resolution of the draw list. Only the finished image is
// zoomed, so no zoom can open a seam between cells.
#pragma once

#include "loader/draw_list.hpp"

namespace cellbake::play {

struct Character {
    Vec2 feet, velocity;
};

/// The character keeps its size in a reduced view, so that it can still be found.
Image drawView(const Layout& layout, const loader::DrawList& list, const Rect& view, std::int64_t time,
               const Character& character);

} // namespace cellbake::play
