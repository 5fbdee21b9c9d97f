#pragma once

#include "bake/bake.hpp"
#include "image/png_writer.hpp"
#include "output/memory_tree.hpp"
#include "scene/build_scene.hpp"
#include "tiled/maps.hpp"

#include <fmt/format.h>

#include <memory>
#include <string>

namespace cellbake {

/// A map of 16x16 px tiles, and the folder that it is baked to, both in memory.
class MemoryProject {
public:
    const std::shared_ptr<MemoryTree> sources = std::make_shared<MemoryTree>(),
                                      output = std::make_shared<MemoryTree>();
    BakeJob job{"/map.tmx", "/out"};

    MemoryProject() {
        job.options.cell = job.options.objectCell = {32, 32};
        sources->files["/tiles.png"] = encodePng(Image({64, 16}, white), Compression::fast);
    }

    /// The tileset has four white tiles, and `tiles` are its <tile> elements.
    void setMap(std::string_view tiles, std::string_view layers,
                std::string_view grid = R"(orientation="orthogonal" tileheight="16")") const {
        sources->files["/map.tmx"] = fmt::format(
            R"(<map width="8" height="8" tilewidth="16" {}><tileset firstgid="1" tilewidth="16" tileheight="16">)"
            R"(<image source="tiles.png"/>{}</tileset>{}</map>)",
            grid, tiles, layers);
    }

    static std::string layer(std::string_view attributes, std::string_view gids, int width, int height = 1) {
        return fmt::format(R"(<layer {} width="{}" height="{}"><data encoding="csv">{}</data></layer>)",
                           attributes, width, height, gids);
    }

    Scene scene() {
        InputFiles files(std::make_shared<FileFinder>(sources));
        return buildScene(job.input, tiled::readMaps(job.input, files, workers_, notes_), job.options, files,
                          images_, workers_, notes_);
    }

    OutputChanges bake() {
        InputFiles files(std::make_shared<FileFinder>(sources));
        return bakeInto(*output, job, files, images_, workers_, notes_).changes;
    }

private:
    Workers workers_{1};
    SourceImages images_;
    Notes notes_;
};

} // namespace cellbake
