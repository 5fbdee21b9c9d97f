// A picture of a baked map with marks on it, for `verify`, `lint` and `diff`.
#pragma once

#include "core/segment.hpp"
#include "render/overlays.hpp"
#include "render/render.hpp"

namespace cellbake {

inline constexpr Pixel findingColour = rgba(255, 0, 0);

class Diagram {
public:
    /// The radius of the ring round a finding, in pixels of the picture.
    static constexpr int ringRadius = 14;

    /// The map in its own colours, on a plain ground. `request` must have a rect.
    Diagram(const loader::BakedMap& map, const RenderRequest& request, Pixel ground, Workers& workers);

    /// The map darkened, so that lines stand out. Without a `scale`, a large area is reduced to 4096 px a
    /// side.
    static Diagram veiled(const loader::BakedMap& map, const Rect& area, std::optional<double> scale,
                          Workers& workers);

    Pen pen() { return {image, origin_, scale_}; }
    /// From world space to pixels of the picture.
    Affine toPicture() const { return Affine::scale({scale_, scale_}) * Affine::shift(origin_ * -1); }

    void ringFinding(Vec2 centre, int radius = ringRadius);
    /// A little outside the box, so that it hides nothing of it.
    void frame(const Box& box, Pixel colour);
    /// Bold, with a dark rim, so that it shows on any art. A segment of no length is a dot.
    void stroke(const std::vector<Segment>& segments, Pixel colour);

    Image image;

private:
    Vec2 origin_;
    double scale_;
};

/// Writes one line in large letters, and gives its width.
int writeCaption(Image& page, Point corner, std::string_view text, Pixel colour);

} // namespace cellbake
