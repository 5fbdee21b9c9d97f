// From a piece of outline to Box2D 2.4 chains. docs/physics.md explains each step.
#pragma once

#include "format/objects.hpp"

#include <box2d/box2d.h>

namespace cellbake::play {

/// Box2D wants edges longer than 0.005 m, which is then 0.16 px: well under the default --min-edge.
inline constexpr double pixelsPerMetre = 32;

inline b2Vec2 toMetres(Vec2 pixels) {
    return {float(pixels.x / pixelsPerMetre), float(pixels.y / pixelsPerMetre)};
}

inline Vec2 toPixels(b2Vec2 metres) {
    return Vec2{metres.x, metres.y} * pixelsPerMetre;
}

/// Makes the piece block from both sides. `origin` is where the body stands, in world space.
/// Give all bodies the same: if two round a cut differently, each may leave a ball there to the other.
void addChains(b2Body& body, Vec2 origin, const Piece& piece);

} // namespace cellbake::play
