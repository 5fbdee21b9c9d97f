// Splits a map into small Tiled maps, one for each cell, and a .world that joins them.
#pragma once

#include "core/file_tree.hpp"
#include "core/workers.hpp"
#include "scene/scene.hpp"
#include "tiled/model.hpp"

namespace cellbake {

/// The name and the text of each file. Paths in them are relative to `folder`.
std::vector<std::pair<std::string, std::string>> splitIntoTiledMaps(const std::vector<tiled::Map>& maps,
                                                                    const BakeOptions& options,
                                                                    const Path& folder, InputFiles& files,
                                                                    SourceImages& images, Workers& workers);

} // namespace cellbake
