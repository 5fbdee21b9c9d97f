// The encodings of a layer's tiles.
#pragma once

#include "tiled/model.hpp"

namespace cellbake::tiled {

/// Fills `block.tiles` from the `data` or `chunk` element at `block.origin`.
void decodeTiles(TileBlock& block);

/// Throws an Error at the line that holds the tile, as near as the encoding can tell.
[[noreturn]] void failAtTile(const TileBlock& block, std::size_t index, const std::string& message);

} // namespace cellbake::tiled
