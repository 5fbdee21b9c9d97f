#pragma once

#include "core/files.hpp"

namespace cellbake::cli {

/// For a command that takes one baked map. Given the folder of a batch, it gives the only map there, or
/// throws an Error that offers them all. Anything else is given back.
Path oneBakedMap(const Path& given);

} // namespace cellbake::cli
