// What to draw, and in which order, for a view and a time. It needs no graphics library.
#pragma once

#include "loader/world.hpp"

namespace cellbake::loader {

/// Part of an image, drawn at its own size times the `reduction` of its list.
struct Quad {
    ImagePtr image;
    Rect from; ///< Without the bleed, which lies round it for a filter to sample.
    Vec2 to;   ///< The top-left in world space, with parallax applied.
    BlendMode blend = BlendMode::normal;
    double sortY = 0; ///< Only in `sprites`, where it covers the actors whose feet are above this y.
    double fade = 1;  ///< The `fade` of its plane or tier, which only add mode needs.
    int entity = 0; ///< The id of the tile object that it shows, by which a game can move it or leave it out.
};

/// Draw `down`, then `sprites` with the game's actors sorted in among them, then `high`.
struct DrawList {
    std::vector<Quad> down, sprites, high;
    /// How many times larger than its `from` each quad is in the world. Above 1 only from a `Viewport`.
    int reduction = 1;
};

enum class Parallax { apply, ignore };

/// `time` is the global animation clock, in milliseconds. Only what shows in `view` is listed.
DrawList drawList(const World& world, const Box& view, std::int64_t time,
                  Parallax parallax = Parallax::apply);

} // namespace cellbake::loader
