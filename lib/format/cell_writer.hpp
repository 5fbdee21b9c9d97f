#pragma once

#include "format/tiles.hpp"

namespace cellbake {

/// The text of an .anim file.
std::string writeAnimations(const std::vector<Animation>& animations);
/// The text of an .objXml file.
std::string writeObjects(const CellObjects& objects);
/// The text of a .tiles file.
std::string writeStock(const TileStock& stock);
/// The bytes of a .places file.
std::string writeLiveChunk(const LiveChunk& chunk);

} // namespace cellbake
