// Points, rectangles and transforms. World space is Tiled's screen space: pixels, y down.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <compare>
#include <cstdint>
#include <limits>
#include <numbers>
#include <span>

namespace cellbake {

struct Vec2 {
    double x = 0, y = 0;

    bool operator==(const Vec2&) const = default;
    Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
    Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
    Vec2 operator*(double factor) const { return {x * factor, y * factor}; }
};

inline double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
inline double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
inline double length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

/// The cosine and the sine, exact at right angles. `std::cos` and `std::sin` round differently on each
/// platform.
inline Vec2 unitVector(double degrees) {
    const double quarters = std::round(std::fmod(degrees, 360) / 90);
    const double angle = (std::fmod(degrees, 360) - 90 * quarters) * (std::numbers::pi / 180);
    // Taylor's series, which within an eighth of a turn is right to the last bit or two.
    double cosine = 1, sineOverAngle = 1;
    for (int power = 18; power > 0; power -= 2) {
        cosine = 1 - cosine * angle * angle / (power * (power - 1));
        sineOverAngle = 1 - sineOverAngle * angle * angle / (power * (power + 1));
    }
    Vec2 result{cosine, sineOverAngle * angle};
    for (int turns = 0; turns < quarters + 4; ++turns)
        result = {0 - result.y, result.x};
    return result;
}

/// A whole pixel or tile position.
struct Point {
    int x = 0, y = 0;

    auto operator<=>(const Point&) const = default;
    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator-() const { return {-x, -y}; }
    Vec2 vec() const { return {double(x), double(y)}; }
};

struct Size {
    int width = 0, height = 0;

    auto operator<=>(const Size&) const = default;
    std::size_t area() const { return std::size_t(width) * std::size_t(height); }
    Vec2 vec() const { return {double(width), double(height)}; }
};

/// Whole pixels: [left, right) x [top, bottom).
struct Rect {
    int left = 0, top = 0, right = 0, bottom = 0;

    static Rect at(Point corner, Size size) {
        return {corner.x, corner.y, corner.x + size.width, corner.y + size.height};
    }

    auto operator<=>(const Rect&) const = default;
    int width() const { return right - left; }
    int height() const { return bottom - top; }
    Size size() const { return {width(), height()}; }
    Point corner() const { return {left, top}; }
    bool empty() const { return right <= left || bottom <= top; }
    Rect moved(Point by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }
    Rect grown(int rim) const { return {left - rim, top - rim, right + rim, bottom + rim}; }
    bool overlaps(const Rect& other) const { return !clipped(other).empty(); }
    bool contains(const Rect& other) const { return clipped(other) == other; }

    Rect clipped(const Rect& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }

    Rect united(const Rect& other) const {
        if (empty() || other.empty())
            return empty() ? other : *this;
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
};

/// A closed box in real coordinates. It starts empty and grows by `add`.
struct Box {
    static constexpr double infinity = std::numeric_limits<double>::infinity();
    Vec2 min{infinity, infinity}, max{-infinity, -infinity};

    static Box of(const Rect& rect) { return {rect.corner().vec(), Point{rect.right, rect.bottom}.vec()}; }

    static Box around(std::span<const Vec2> points) {
        Box box;
        for (Vec2 point : points)
            box.add(point);
        return box;
    }

    bool operator==(const Box&) const = default;
    bool empty() const { return max.x < min.x || max.y < min.y; }
    Vec2 size() const { return max - min; }
    Vec2 centre() const { return (min + max) * 0.5; }
    Box grown(double rim) const { return {min - Vec2{rim, rim}, max + Vec2{rim, rim}}; }
    bool contains(Vec2 point) const { return touches({point, point}); }
    Vec2 nearest(Vec2 to) const { return {std::clamp(to.x, min.x, max.x), std::clamp(to.y, min.y, max.y)}; }
    /// Clockwise on screen, from the top-left.
    std::array<Vec2, 4> corners() const { return {min, Vec2{max.x, min.y}, max, Vec2{min.x, max.y}}; }

    bool touches(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }

    void add(Vec2 point) { add(Box{point, point}); }

    void add(const Box& other) {
        min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
        max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
    }

    /// The fewest whole pixels that hold the box, and at least one.
    Rect pixels() const {
        const int left = int(std::floor(min.x)), top = int(std::floor(min.y));
        return {left, top, std::max(left + 1, int(std::ceil(max.x))),
                std::max(top + 1, int(std::ceil(max.y)))};
    }
};

/// Maps p to `xAxis * p.x + yAxis * p.y + origin`. In `a * b`, b acts first.
struct Affine {
    Vec2 xAxis{1, 0}, yAxis{0, 1}, origin;

    static Affine shift(Vec2 by) { return {{1, 0}, {0, 1}, by}; }
    static Affine scale(Vec2 by) { return {{by.x, 0}, {0, by.y}, {}}; }

    /// Clockwise on screen, and exact at right angles.
    static Affine turn(double degrees) {
        const Vec2 axis = unitVector(degrees);
        return {axis, {-axis.y, axis.x}, {}};
    }

    bool operator==(const Affine&) const = default;
    Vec2 direction(Vec2 v) const { return xAxis * v.x + yAxis * v.y; }
    Vec2 operator()(Vec2 point) const { return direction(point) + origin; }
    double determinant() const { return cross(xAxis, yAxis); }

    Affine operator*(const Affine& first) const {
        return {direction(first.xAxis), direction(first.yAxis), (*this)(first.origin)};
    }

    Affine inverse() const {
        const double d = determinant();
        Affine result{{yAxis.y / d, -xAxis.y / d}, {-yAxis.x / d, xAxis.x / d}, {}};
        result.origin = result.direction(origin) * -1;
        return result;
    }

    /// The bounds of where the box from (0,0) to `size` lands.
    Box bounds(Vec2 size) const {
        Box box;
        for (Vec2 corner : Box{{}, size}.corners())
            box.add((*this)(corner));
        return box;
    }
};

/// As std::llround, which is a slow library call.
inline std::int64_t nearestInteger(double value) {
    return std::int64_t(value + std::copysign(0.5, value));
}

template <class Integer>
constexpr Integer floorDiv(Integer value, Integer divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

} // namespace cellbake
