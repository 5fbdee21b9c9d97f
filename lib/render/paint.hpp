// Draws quads without a graphics card, in every blend mode.
#pragma once

#include "image/blend.hpp"
#include "loader/draw_list.hpp"

namespace cellbake::loader {

/// `corner` is where the canvas's top-left lies in world space, and `reduction` is that of the quads' list.
inline void paint(Image& canvas, Point corner, std::span<const Quad> quads, int reduction = 1) {
    for (const Quad& quad : quads) {
        // Half pixels are rounded in the same direction on both sides of zero, or parallax could open a seam
        // there.
        const Vec2 to = (quad.to - corner.vec()) * (1.0 / reduction);
        drawImage(canvas, {int(std::floor(to.x + 0.5)), int(std::floor(to.y + 0.5))}, *quad.image, quad.from,
                  quad.blend, quad.fade);
    }
}

} // namespace cellbake::loader
