// Outlines are worked on in whole thousandths of a pixel, so that equal points are exactly equal.
#pragma once

#include "core/space.hpp"

#include <vector>

namespace cellbake {

inline constexpr std::int64_t unitsPerPixel = 1000;

struct Fixed {
    std::int64_t x = 0, y = 0;

    static Fixed nearest(Vec2 pixels) {
        return {nearestInteger(pixels.x * unitsPerPixel), nearestInteger(pixels.y * unitsPerPixel)};
    }

    auto operator<=>(const Fixed&) const = default;
    Fixed operator+(Fixed other) const { return {x + other.x, y + other.y}; }
    Fixed operator-(Fixed other) const { return {x - other.x, y - other.y}; }
    Vec2 units() const { return {double(x), double(y)}; }
    Vec2 pixels() const { return {double(x) / unitsPerPixel, double(y) / unitsPerPixel}; }
};

struct Contour {
    std::vector<Fixed> points; ///< A closed contour does not repeat its first point.
    bool closed = false;
    /// Closed only because lines were joined into a loop, such as a fence round a yard.
    bool isHollow = false;

    bool operator==(const Contour&) const = default;
    std::size_t edgeCount() const { return points.empty() ? 0 : points.size() - (closed ? 0 : 1); }
    Fixed edgeEnd(std::size_t edge) const { return points[edge + 1 == points.size() ? 0 : edge + 1]; }
    void reverse() { std::reverse(points.begin() + (closed ? 1 : 0), points.end()); }

    /// In px.
    Box bounds() const {
        Box box;
        for (const Fixed point : points)
            box.add(point.pixels());
        return box;
    }

    /// In square units; positive when clockwise on screen.
    double area() const {
        double twice = 0;
        for (std::size_t i = 2; i < points.size(); ++i)
            twice += cross((points[i - 1] - points[0]).units(), (points[i] - points[0]).units());
        return twice / 2;
    }
};

} // namespace cellbake
