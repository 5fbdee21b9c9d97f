#include "geometry/curves.hpp"

#include <numbers>

namespace cellbake {
namespace {

/// A rectangle whose corners are quarters of an ellipse.
std::vector<Vec2> roundedRectangle(Vec2 size, Vec2 radius, double tolerance) {
    constexpr double quarterTurn = std::numbers::pi / 2, mostSteps = 1 << 16;
    // A chord over the angle a strays by less than r * a^2 / 8.
    const double longest = std::max(std::abs(radius.x), std::abs(radius.y));
    const int steps =
        int(std::clamp(std::ceil(quarterTurn * std::sqrt(longest / (8 * tolerance))), 2.0, mostSteps));
    const Vec2 middle = size * 0.5, straight = middle - radius;
    std::vector<Vec2> ways, points;
    ways.reserve(std::size_t(steps) + 1);
    for (int step = 0; step <= steps; ++step)
        ways.push_back(unitVector(90.0 * step / steps));
    points.reserve(4 * ways.size());
    for (const Vec2 corner : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}, Vec2{1, -1}}) {
        for (int step = 0; step <= steps; ++step) {
            const Vec2 way = ways[corner.x == corner.y ? step : steps - step];
            points.push_back(middle + Vec2{corner.x * (straight.x + radius.x * way.x),
                                           corner.y * (straight.y + radius.y * way.y)});
        }
    }
    return points;
}

} // namespace

std::vector<Vec2> rectanglePoints(Vec2 size) {
    return {{0, 0}, {size.x, 0}, size, {0, size.y}};
}

std::vector<Vec2> ellipsePoints(Vec2 size, double tolerance) {
    return roundedRectangle(size, size * 0.5, tolerance);
}

std::vector<Vec2> capsulePoints(Vec2 size, double tolerance) {
    const double radius = std::min(std::abs(size.x), std::abs(size.y)) / 2;
    return roundedRectangle(size, {std::copysign(radius, size.x), std::copysign(radius, size.y)}, tolerance);
}

} // namespace cellbake
