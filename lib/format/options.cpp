#include "format/options.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/option.hpp"
#include "core/unicode.hpp"
#include "format/tile_choice.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake {

Options optionsOf(BakeOptions& to) {
    using commands::bakes;
    Options rows{
        Option{"cell", "WxH", to.cell, "Picture cell in px"}.inLayout().onlyFor(bakes),
        Option{"object-cell", "WxH", to.objectCell, "Grid of the .objXml files"}
            .byDefault("as --cell")
            .inLayout()
            .onlyFor(bakes),
        Option{"high-class", "GLOB", to.highClasses, "Tiles and layers of this class go over the player"}
            .matching(Globbed::artClass),
        Option{"high-layer", "GLOB", to.highLayers, "Layers of this name go over the player"}.matching(
            Globbed::layerName),
        Option{"high-property", "GLOB", to.highProperties,
               "Tiles and layers on which this property is true go over the player"}
            .matching(Globbed::artFlag),
        Option{"skip-layer", "GLOB", to.skipLayers, "Layers not to draw; they still block"}.matching(
            Globbed::layerName),
        Option{"bake-objects", "GLOB", to.bakeObjects,
               "Object layers whose tile objects are painted into the planes"}
            .matching(Globbed::objectLayerName),
        Option{"collision-layer", "GLOB", to.collisionLayers, "Layers whose shapes or tiles all block"}
            .matching(Globbed::layer),
        Option{"collision-property", "GLOB", to.collisionProperties,
               "Tiles on which this property is true block"}
            .matching(Globbed::tileFlag),
        Option{"collision-class", "GLOB", to.collisionClasses,
               "Classes of unnamed shapes that block; others are entities"}
            .byDefault("*")
            .matching(Globbed::shapeClass),
        Option{"solid", "GLOB", to.solids,
               "Tiles and objects of this class or name block, and all with PROPERTY=VALUE"}
            .matching(Globbed::solid),
        Option{"solid-tile", "SET:IDS", to.solidTiles,
               "Tiles that block, by [LAYER/]TILESET and their ids in it, such as cave:3,7-12"}
            .matching(Globbed::tileset),
        Option{"not-solid", "GLOB", to.notSolids,
               "The same for what never blocks, and the tiles of a LAYER or LAYER/TILESET"}
            .matching(Globbed::solid),
        Option{"entity-layer", "GLOB", to.entityLayers,
               "Layers whose unnamed shapes are entities, unless another option names them"}
            .matching(Globbed::unnamedShapeLayer),
        Option{"zone-layer", "GLOB", to.zoneLayers,
               "Layers whose tiles and shapes are zones, and do not block"}
            .matching(Globbed::layer),
        Option{"separate-layer", "GLOB", to.separateLayers,
               "Layers and groups that a game can switch on and off"}
            .matching(Globbed::layer),
        Option{"sort-layer", "GLOB", to.sortLayers, "Layers whose tiles and tile objects actors walk round"}
            .matching(Globbed::layer),
        Option{"unsorted-layer", "GLOB", to.unsortedLayers, "Layers whose tile objects actors walk over"}
            .matching(Globbed::layer),
        Option{"live-layer", "GLOB", to.liveLayers, "Layers whose tiles a game can read and change"}
            .matching(Globbed::tileLayer)
            .onlyFor(bakes | commands::inspect),
        Option{"min-edge", "PX", {to.minEdge, 0, limits::cellSide}, "Every outline edge is longer than this"}
            .onlyFor(~commands::inspect),
        Option{"bleed", "PX", {to.bleed, 0, limits::bleed}, "A rim of neighbouring pixels round every image"}
            .inLayout()
            .onlyFor(bakes),
        Option{"src-prefix", "TEXT", to.srcPrefix, "Put before each atlas name, such as metaData/"}
            .inLayout()
            .onlyFor(bakes),
        Option{"image-root", "DIR", Field::paths(to.imageRoots), "A further folder to find images in"}
            .onlyFor(~commands::inspect),
        Option{"compression", "LEVEL", Field::choice(to.compression, compressionNames),
               "fast, default or best; all are lossless"}
            .onlyFor(bakes),
    };
    for (Option& row : rows)
        if (row.record == Option::Record::none)
            row.record = Option::Record::amongOptions;
    return rows;
}

std::string manifestKeyOf(const Option& option) {
    std::string key;
    for (std::size_t i = 0; i < option.name.size(); ++i)
        key += option.name[i] == '-' ? char(option.name[++i] - 'a' + 'A') : option.name[i];
    return key;
}

void BakeOptions::check() const {
    BakeOptions copy = *this;
    for (const Option& option : optionsOf(copy)) {
        const std::optional<Texts> values = option.field.get();
        if (!values)
            continue;
        if (!std::all_of(values->begin(), values->end(), isXmlText))
            throw Error(fmt::format("--{} is not UTF-8, or holds a control character", option.name));
        option.set(*values); // Checks the range.
    }
    for (const std::string& value : solidTiles)
        if (!TileChoice::parse(value))
            throw Error(fmt::format(
                "--solid-tile \"{}\" is not a tileset and the ids of its tiles, such as cave:3,7-12,40-",
                value));
    if (std::max(cell.width, cell.height) + 2 * bleed > limits::cellSide)
        throw Error(
            fmt::format("--cell with its --bleed is past the limit of {} px a side", limits::cellSide));
}

} // namespace cellbake
