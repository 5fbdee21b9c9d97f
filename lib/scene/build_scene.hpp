#pragma once

#include "core/file_tree.hpp"
#include "core/notes.hpp"
#include "core/workers.hpp"
#include "scene/scene.hpp"
#include "tiled/model.hpp"

namespace cellbake {

/// Called for each sprite that goes into a plane, in Tiled's draw order. The sprite comes from the tile at
/// `tile`, from `object`, or from the image of the layer.
using SpriteObserver = std::function<void(const tiled::Layer& layer, Point tile, const tiled::Object* object,
                                          const Sprite& sprite)>;

/// The options that draw a map as Tiled does: nothing goes high, and tile objects are painted in place.
BakeOptions asInTiled(const BakeOptions& options);

/// `maps` are what `tiled::readMaps` gave for `input`. An image is decoded only to order sprites.
Scene buildScene(const Path& input, const std::vector<tiled::Map>& maps, const BakeOptions& options,
                 InputFiles& files, SourceImages& images, Workers& workers, Notes& notes,
                 const SpriteObserver& observer = {});

/// In tiles. For an infinite map, as in Tiled, the squares of 16x16 that hold a tile.
Rect tileExtent(const tiled::Map& map);
/// That extent in world space.
Rect screenRect(const tiled::Map& map);

} // namespace cellbake
