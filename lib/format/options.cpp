#include "format/options.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/unicode.hpp"

#include <fmt/format.h>

namespace cellbake {

void BakeOptions::check() const {
    for (const auto& [name, size] : {std::pair{"--cell", cell}, {"--object-cell", objectCell}})
        if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > limits::cellSide)
            throw Error(
                fmt::format("{} must be from 1 to the limit of {} px a side", name, limits::cellSide));
    if (!(minEdge >= 0 && minEdge <= limits::cellSide))
        throw Error(fmt::format("--min-edge must be from 0 to {} px", limits::cellSide));
    if (bleed < 0 || bleed > limits::bleed)
        throw Error(fmt::format("--bleed must be from 0 to the limit of {} px", limits::bleed));
    if (std::max(cell.width, cell.height) + 2 * bleed > limits::cellSide)
        throw Error(
            fmt::format("--cell with its --bleed is past the limit of {} px a side", limits::cellSide));
    for (const Names& names : {Names{srcPrefix}, highClasses, highLayers, highProperties, skipLayers,
                               bakeObjects, collisionLayers, collisionProperties, imageRoots,
                               collisionClasses.value_or(Names()), zoneLayers, separateLayers, sortLayers})
        if (!std::all_of(names.begin(), names.end(), isXmlText))
            throw Error("an option's value is not UTF-8, or holds a control character");
}

} // namespace cellbake
