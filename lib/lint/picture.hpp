#pragma once

#include "lint/level.hpp"
#include "lint/lint.hpp"
#include "loader/baked_map.hpp"

namespace cellbake::lint {

/// The art of a diagram is drawn from a bake, as a game would draw it.
loader::BakedMap bakedInMemory(const Job& job, InputFiles& files, SourceImages& images, Workers& workers);

/// The map with its walls and entities, `reached` shaded, each finding ringed, and the path of each escape.
Image drawPicture(const loader::BakedMap& baked, const Level& level, const std::vector<Trapezoid>& reached,
                  const std::vector<Finding>& findings, const PictureRequest& request);

} // namespace cellbake::lint
