#pragma once

#include "core/space.hpp"

namespace cellbake::play {

inline constexpr double leastZoom = 0.001, mostZoom = 16;
/// Further out, the overlays cover only the middle of the view, since they need its cells awake.
inline constexpr double leastOverlaidZoom = 0.25;

struct Camera {
    Rect view; ///< Whole pixels of the world, enough to fill the window.
    double zoom = 1;

    static Camera on(Vec2 focus, Size window, double zoom) {
        const Size size{int(std::ceil(window.width / zoom)), int(std::ceil(window.height / zoom))};
        const Point middle{int(std::lround(focus.x)), int(std::lround(focus.y))};
        return {Rect::at(middle - Point{size.width / 2, size.height / 2}, size), zoom};
    }

    Box area() const { return Box::of(view); }
    /// What would be left of the view at a zoom of at least `least`.
    Box middleAt(double least) const {
        const Vec2 rim = area().size() * (std::max(0.0, 1 - zoom / least) / 2);
        return {area().min + rim, area().max - rim};
    }
    Vec2 toWorld(Vec2 pixel) const { return view.corner().vec() + pixel * (1 / zoom); }
    Vec2 toScreen(Vec2 point) const { return (point - view.corner().vec()) * zoom; }
};

} // namespace cellbake::play
