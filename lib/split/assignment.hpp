// Decides which small map each tile, object and image goes into.
//
// Tiled draws a world map by map, so a tile that hangs over from a later map would cover everything in an
// earlier one. Whatever belongs above such a tile therefore moves into the later map too.
#pragma once

#include "core/file_tree.hpp"
#include "core/workers.hpp"
#include "scene/scene.hpp"
#include "tiled/model.hpp"

namespace cellbake {

struct Part {
    Rect tiles; ///< The bounds of the tiles that it owns or holds.
    /// An image layer has an entry without content.
    struct Content {
        std::vector<std::pair<Point, std::uint32_t>> gids;
        std::vector<const tiled::Object*> objects;
    };
    std::map<const tiled::Layer*, Content> layers;
};

/// The order in which the world lists its maps.
struct RowByRow {
    bool operator()(Cell a, Cell b) const { return std::tie(a.row, a.column) < std::tie(b.row, b.column); }
};

using Parts = std::map<Cell, Part, RowByRow>;

/// `maps` holds one map.
Parts assignToParts(const std::vector<tiled::Map>& maps, const BakeOptions& options, InputFiles& files,
                    SourceImages& images, Workers& workers);

} // namespace cellbake
