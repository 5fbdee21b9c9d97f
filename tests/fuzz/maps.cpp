// Any file of Tiled's, through the readers and a whole bake, in memory.
#include "tiled/maps.hpp"
#include "bake/bake.hpp"
#include "image/png_writer.hpp"
#include "output/memory_tree.hpp"
#include "scene/build_scene.hpp"

using namespace cellbake;

namespace {

/// Keeps each run quick; the product's own limits are far higher.
bool isSmall(const BakeJob& job, InputFiles& files, Workers& workers) {
    Notes notes;
    SourceImages images;
    const std::vector<tiled::Map> maps = tiled::readMaps(job.input, files, workers, notes);
    std::size_t tiles = 0;
    for (const tiled::Map& map : maps)
        tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) {
            for (const tiled::TileChunk& chunk : layer.chunks)
                tiles += chunk.tiles.size();
        });
    if (tiles > 5000)
        return false;
    const Scene scene = buildScene(job.input, maps, job.options, files, images, workers, notes);
    std::size_t pixels = scene.layout.bounds.size().area();
    for (const Cutout& cutout : scene.art.cutouts)
        pixels += cutout.size.area();
    return pixels < 1 << 20 && scene.layout.objectGrid.count() < 1000;
}

void bakeInMemory(const std::shared_ptr<MemoryTree>& project) {
    BakeJob job{"/w.world", "/out"};
    job.options.cell = job.options.objectCell = {64, 64};
    job.options.bakeObjects = job.options.collisionLayers = {"b*"};
    InputFiles files(std::make_shared<FileFinder>(project));
    Workers workers(1);
    if (!isSmall(job, files, workers))
        return;
    MemoryTree output;
    SourceImages images;
    Notes notes;
    bakeInto(output, job, files, images, workers, notes);
}

} // namespace

/// The first byte says which of a small project's files the rest replaces.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::string png = encodePng(Image({32, 32}, white), Compression::fast);
    static const std::array<std::pair<const char*, std::string>, 5> files{{
        {"/m.tmx",
         R"(<map width="2" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/>)"
         R"(<layer width="2" height="1"><data encoding="csv">1,2</data></layer>)"
         R"(<objectgroup><object template="o.tx" type="C"/><object gid="1"/></objectgroup></map>)"},
        {"/t.tsx", R"(<tileset tilewidth="16" tileheight="16"><image source="i.png"/></tileset>)"},
        {"/o.tx", R"(<template><object width="4" height="4"/></template>)"},
        {"/p.tiled-project", "{}"},
        {"/w.world", R"({"maps": [{"fileName": "m.tmx"}]})"},
    }};
    if (size == 0)
        return 0;
    const auto project = std::make_shared<MemoryTree>();
    project->files = {files.begin(), files.end()};
    project->files["/i.png"] = png;
    project->files[files.at((data[0] & 15U) % files.size()).first].assign(data + 1, data + size);
    try {
        bakeInMemory(project);
    } catch (const Error&) {
    }
    return 0;
}
