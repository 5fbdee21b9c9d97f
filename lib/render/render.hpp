// Draws a baked folder into one image, through the same reader and draw list that a game uses.
#pragma once

#include "core/workers.hpp"
#include "image/image.hpp"
#include "loader/baked_map.hpp"

namespace cellbake {

struct RenderRequest {
    std::int64_t time = 0;      ///< On the animation clock, in milliseconds.
    std::optional<Rect> rect{}; ///< In world space. By default, the layout's bounds.
    double scale = 1;           ///< Below 1 pixels are averaged; above, the nearest is taken.
    bool skipDamaged = false;   ///< Takes unreadable and changed files as empty.
    /// Separate layers to switch; the others stay as they start.
    std::vector<std::string> layersOn{}, layersOff{};
};

/// The image measures ceil(rect size * scale). As in Tiled's image export, there is no parallax and no
/// background colour. Throws an Error for a damaged folder, and for an image past `limits::imagePixels`.
Image render(const loader::BakedMap& map, const RenderRequest& request, Workers& workers);

} // namespace cellbake
