#pragma once

#include "tiled/model.hpp"
#include "tiled/reading.hpp"

namespace cellbake::tiled {

/// One map, or all the maps of a .world. File properties are made relative to the folder of `input`.
std::vector<Map> readMaps(const Path& input, Reading& reading);

} // namespace cellbake::tiled
