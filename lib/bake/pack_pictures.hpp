#pragma once

#include "bake/file_maker.hpp"
#include "output/pack_writer.hpp"

namespace cellbake {

/// Stores the plan's pictures as blocks or, where too little repeats, as the PNGs that a folder would have.
/// Gives the pages of the blocks, if it chose those.
std::optional<BlockPages> packPictures(PackWriter& writer, const Slices& slices, const WorkPlan& plan,
                                       const FileMaker& maker, const Progress& progress, Workers& workers);

} // namespace cellbake
