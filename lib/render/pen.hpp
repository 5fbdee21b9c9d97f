// Draws lines and rings, given in world space, on an image. All that lies outside it is cut off.
#pragma once

#include "image/blend.hpp"

namespace cellbake {

class Pen {
public:
    /// `origin` is where the image's top-left lies in world space. `width` is that of a line, in its pixels.
    Pen(Image& image, Vec2 origin, double scale, int width = 1)
        : image_(image), origin_(origin), scale_(scale), width_(width) {}

    Pen withWidth(int width) const { return {image_, origin_, scale_, width}; }
    double scale() const { return scale_; }
    /// What the image shows, in world space.
    Box area() const { return {origin_, origin_ + image_.size.vec() * (1 / scale_)}; }

    void line(Vec2 from, Vec2 to, Pixel colour) const {
        from = (from - origin_) * scale_;
        Vec2 span = (to - origin_) * scale_ - from;
        // One pixel for each step along the longer axis, and only the steps that cross the image.
        const auto axis = std::abs(span.x) >= std::abs(span.y) ? &Vec2::x : &Vec2::y;
        if (span.*axis < 0) {
            from = from + span;
            span = span * -1;
        }
        const Vec2 across = axis == &Vec2::x ? Vec2{0, 1} : Vec2{1, 0};
        const double first = std::max(0.0, -(from.*axis)),
                     last = std::min(span.*axis, image_.size.vec().*axis - from.*axis);
        for (int step = 0; first + step <= last; ++step)
            for (int side = -(width_ / 2); side < width_ - width_ / 2; ++side)
                plot(from + span * (span.*axis > 0 ? (first + step) / span.*axis : 0) + across * side,
                     colour);
    }

    void path(std::span<const Vec2> points, bool closed, Pixel colour) const {
        for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i)
            line(points[(i + points.size() - 1) % points.size()], points[i], colour);
    }

    /// The radii are in pixels of the image.
    void ring(Vec2 centre, int inner, int outer, Pixel colour) const {
        for (int y = -outer; y <= outer; ++y)
            for (int x = -outer; x <= outer; ++x)
                if (const int squared = x * x + y * y; squared >= inner * inner && squared <= outer * outer)
                    plot((centre - origin_) * scale_ + Point{x, y}.vec(), colour);
    }

private:
    void plot(Vec2 at, Pixel colour) const {
        if (at.x >= 0 && at.y >= 0 && at.x < image_.size.width && at.y < image_.size.height)
            image_.at(int(at.x), int(at.y)) = over(colour, image_.at(int(at.x), int(at.y)));
    }

    Image& image_;
    Vec2 origin_;
    double scale_;
    int width_;
};

} // namespace cellbake
