// Any file of Tiled's, through the readers, the scene and the outline code.
#include "tiled/maps.hpp"
#include "image/png_writer.hpp"
#include "scene/build_scene.hpp"
#include "support/scratch.hpp"

using namespace cellbake;

namespace {

/// Keeps each run quick; the product's own limits are far higher.
bool isSmall(const std::vector<tiled::Map>& maps) {
    std::size_t tiles = 0;
    for (const tiled::Map& map : maps)
        tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) {
            for (const tiled::TileBlock& block : layer.blocks)
                tiles += block.tiles.size();
        });
    return tiles < 5000;
}

void bakeInMemory(const Path& input) {
    Workers workers(1);
    tiled::Reading reading{workers};
    SourceImages images;
    BakeOptions options;
    options.bakeObjects = options.collisionLayers = {"b*"};
    const std::vector<tiled::Map> maps = tiled::readMaps(input, reading);
    if (!isSmall(maps))
        return;
    const Scene scene = buildScene(input, maps, options, images, reading);
    const CutRule rule{{{64, 64}}, {{-4, -4}, {4, 4}}, options.minEdge};
    for (const auto& list : {scene.objectOutlines, mergeTileColliders(scene, workers)})
        for (const Outlines& outlines : list)
            for (const Contour& contour : outlines.contours)
                cutContour(contour, rule);
    writeManifest({options, scene.layout, {}, 0, 0, {}, {}});
}

} // namespace

/// The first byte says which of a small project's files the rest replaces.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Scratch scratch;
    static const std::string png = encodePng(Image({32, 32}, white), Compression::fast);
    static const std::array<std::pair<const char*, std::string>, 5> files{{
        {"m.tmx",
         R"(<map width="2" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/>)"
         R"(<layer width="2" height="1"><data encoding="csv">1,2</data></layer>)"
         R"(<objectgroup><object template="o.tx" type="C"/><object gid="1"/></objectgroup></map>)"},
        {"t.tsx", R"(<tileset tilewidth="16" tileheight="16"><image source="i.png"/></tileset>)"},
        {"o.tx", R"(<template><object width="4" height="4"/></template>)"},
        {"p.tiled-project", "{}"},
        {"w.world", R"({"maps": [{"fileName": "m.tmx"}]})"},
    }};
    if (size == 0)
        return 0;
    writeFile(scratch.path() / "i.png", png);
    for (std::size_t i = 0; i < files.size(); ++i)
        writeFile(scratch.path() / files[i].first,
                  i == (data[0] & 15U) % files.size()
                      ? std::string_view(reinterpret_cast<const char*>(data) + 1, size - 1)
                      : files[i].second);
    try {
        bakeInMemory(scratch.path() / "w.world");
    } catch (const Error&) {
    }
    return 0;
}
