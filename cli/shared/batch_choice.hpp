#pragma once

#include "core/paths.hpp"

#include <vector>

namespace cellbake::cli {

/// The maps in the folder of a batch, by name. Anything else is given back alone.
std::vector<Path> bakedMaps(const Path& given);

/// For a command that takes one baked map. Of a batch with several, it throws an Error that offers them all.
Path oneBakedMap(const Path& given);

} // namespace cellbake::cli
