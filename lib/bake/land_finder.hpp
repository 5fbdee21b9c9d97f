// A designer draws a rock and the shore of an island with the same closed shape. This tells them apart.
#pragma once

#include "scene/scene.hpp"

namespace cellbake {

class LandFinder {
public:
    explicit LandFinder(const Scene& scene);

    /// Whether one of these contours is land to walk on, so that none of them is a solid.
    bool isLand(const std::vector<Contour>& shape) const;

private:
    bool isLand(const Contour& contour) const;
    bool holdsEntity(const Contour& contour, const Box& bounds) const;

    TileGrid grid_;
    std::vector<Rect> maps_; ///< By rising area: each map of a world, and the whole.
    /// By rising middle. Text and nameless pictures are left out, since they may well lie on a solid.
    std::vector<Box> entities_;
};

} // namespace cellbake
