// The map and the character, as one image at the map's own resolution. Only the finished image is zoomed,
// so no zoom can open a seam between cells.
#pragma once

#include "loader/world.hpp"

namespace cellbake::play {

struct Character {
    Vec2 feet, velocity;
};

Image drawView(const loader::World& world, const Rect& view, std::int64_t time, const Character& character);

} // namespace cellbake::play
