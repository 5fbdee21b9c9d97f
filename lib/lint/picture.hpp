#pragma once

#include "lint/level.hpp"
#include "lint/lint.hpp"

namespace cellbake::lint {

/// The map with its walls and entities, `reached` shaded, each finding ringed, and the path of each escape.
Image drawPicture(const Scene& scene, const Level& level, const std::vector<Trapezoid>& reached,
                  const std::vector<Finding>& findings, const PictureRequest& request, Workers& workers);

} // namespace cellbake::lint
