// Draws a baked folder into one picture, through the same reader and draw list that a game uses.
#pragma once

#include "core/files.hpp"
#include "core/workers.hpp"
#include "image/image.hpp"

namespace cellbake {

struct RenderRequest {
    std::int64_t time = 0;      ///< On the animation clock, in milliseconds.
    std::optional<Rect> rect{}; ///< In world space. By default, the layout's bounds.
    double scale = 1;           ///< Below 1 pixels are averaged; above, the nearest is taken.
    bool skipDamaged = false;   ///< Takes unreadable and changed files as empty.
};

/// The picture measures ceil(rect size * scale). As in Tiled's image export, there is no parallax and no
/// background colour. Throws an Error for a damaged folder, and for a picture past `limits::imagePixels`.
Image renderFolder(const Path& folder, const RenderRequest& request, Workers& workers);

} // namespace cellbake
