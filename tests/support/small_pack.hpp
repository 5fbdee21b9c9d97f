// A small pack of blocks, and a way to read all of any pack as a game would.
#pragma once

#include "bake/bake.hpp"
#include "image/png_writer.hpp"
#include "loader/cell_reader.hpp"
#include "loader/zip_source.hpp"
#include "output/memory_tree.hpp"
#include "support/dice.hpp"

#include <sstream>

namespace cellbake {

inline std::string smallPack() {
    Image sheet({32, 16});
    Dice dice(1);
    for (Pixel& pixel : sheet.values)
        pixel = rgba(dice.bits() % 16, 0, 0);
    std::string tiles = "2";
    for (int i = 1; i < 64; ++i)
        tiles += i % 5 == 0 ? ",2" : ",1";
    const auto project = std::make_shared<MemoryTree>();
    project->files["/t.png"] = encodePng(sheet, Compression::fast);
    project->files["/m.tmx"] =
        R"(<map width="8" height="8" tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="16" )"
        R"(tileheight="16"><image source="t.png"/></tileset><layer width="8" height="8"><data encoding="csv">)" +
        tiles +
        R"(</data></layer><objectgroup><object width="70" height="9"/><object gid="1" y="16"/>)"
        R"(</objectgroup></map>)";
    BakeJob job{"/m.tmx", "/m.cellpack"};
    job.isPack = true;
    job.options.cell = job.options.objectCell = {48, 48};
    InputFiles files(std::make_shared<FileFinder>(project));
    MemoryTree output;
    SourceImages images;
    Workers workers(1);
    Notes notes;
    bakeInto(output, job, files, images, workers, notes);
    return output.files.at("m.cellpack");
}

inline loader::BakedMap openPack(const std::string& bytes) {
    return loader::BakedMap(
        std::make_shared<loader::ZipSource>(std::make_unique<std::istringstream>(bytes), "m.cellpack"));
}

/// A hash of the pictures, and of how many things there are.
inline Hash readEveryCell(const loader::BakedMap& map) {
    loader::CellReader reader(map);
    Hasher hasher;
    for (int plane = loader::objectPlane; plane < map.planeCount(); ++plane)
        for (const loader::CellKey key : map.filledCells(plane, {{-9, -9}, {9, 9}})) {
            const loader::CellPtr cell = reader.read(key);
            hasher.add(key.cell, std::uint64_t(cell->pieces.size()), std::uint64_t(cell->entities.size()));
            if (cell->picture)
                hasher.add(
                    hashBytes(cell->picture->values.data(), cell->picture->size.area() * sizeof(Pixel)));
        }
    return hasher.value();
}

} // namespace cellbake
