#pragma once

#include "core/file_tree.hpp"
#include "core/notes.hpp"
#include "core/workers.hpp"
#include "tiled/model.hpp"

namespace cellbake::tiled {

/// Reads one map, or all the maps of a .world. File properties are made relative to the folder of `input`. A
/// world's own properties come as the `worldProperties` of its first map.
std::vector<Map> readMaps(const Path& input, InputFiles& files, Workers& workers, Notes& notes);

} // namespace cellbake::tiled
