#pragma once

#include "core/input_files.hpp"
#include "core/notes.hpp"
#include "core/workers.hpp"
#include "tiled/model.hpp"
#include "tiled/references.hpp"

namespace cellbake::tiled {

/// One map, or all the maps of a .world. File properties are made relative to the folder of `input`.
/// The first map speaks for a world, so the world's own properties are laid over that map's.
std::vector<Map> readMaps(const Path& input, InputFiles& files, Workers& workers, Notes& notes);

} // namespace cellbake::tiled
