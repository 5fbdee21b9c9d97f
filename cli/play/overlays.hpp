// What the player can draw over the map, to show what was baked.
#pragma once

#include "camera.hpp"
#include "loader/world.hpp"
#include "screen.hpp"

namespace cellbake::play {

/// The picture grid with the names of its cells, and the object grid where that differs.
void drawGrid(Screen& screen, const Camera& camera, const loader::BakedMap& map);

/// With a dot at each end of a piece, so that the cuts show.
void drawOutlines(Screen& screen, const Camera& camera, const loader::World& world);

void drawEntities(Screen& screen, const Camera& camera, const loader::World& world);

/// Darkens all that the outlines hide from `source`. Light would leak through a gap between two pieces.
void drawLight(Screen& screen, const Camera& camera, const loader::World& world, Vec2 source);

} // namespace cellbake::play
