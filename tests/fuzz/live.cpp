// What a game reads of live layers, of the walk grid and from its own saved games, and what it then does with
// that. The input takes the place of one file of a small bake, or is the saved changes.
#include "core/files.hpp"
#include "format/build_record.hpp"
#include "loader/draw_list.hpp"
#include "loader/paths.hpp"
#include "support/walled_map.hpp"

using namespace cellbake;

namespace {

struct Baked : FileSource {
    std::map<std::string, std::string> files;

    std::string read(const std::string& name) const override {
        if (!files.contains(name))
            throw Error(name, "there is no such file");
        return files.at(name);
    }
};

const Baked& baked() {
    static const Baked once = [] {
        MemoryProject project;
        project.sources->files["/map.tmx"] =
            mapText({4, 2}, MemoryProject::layer(R"(name="rocks")", "1,0,0,4", 4) +
                                R"(<objectgroup><object gid="1" x="8" y="20"/></objectgroup>)" +
                                MemoryProject::layer(R"(name="crops")", "1,1,2,3,0,2147483650,4,0", 4, 2));
        project.job.options.liveLayers = {"crops"};
        project.bake();
        Baked made;
        made.files = project.output->files;
        return made;
    }();
    return once;
}

/// The first byte of an input picks one of these, or past them the saved changes.
const std::array<std::string, 4> replaced{manifestName, stockName(0), liveChunkName({}, 0), allWallsName};

loader::BakedMap withFile(std::size_t choice, const std::string& bytes) {
    const auto source = std::make_shared<Baked>(baked());
    if (choice < replaced.size())
        source->files[replaced.at(choice)] = bytes;
    if (choice > 0 && choice < replaced.size()) {
        FullManifest manifest = readFullManifest(source->files[manifestName], manifestName);
        manifest.files[replaced.at(choice)] = FileRecord::of(bytes);
        source->files[manifestName] = writeManifest(manifest, manifest.record);
    }
    return loader::BakedMap(source);
}

/// Gives the saved changes.
std::string play(const loader::BakedMap& map, const std::string& saved) {
    const Box view{{-20, -20}, {80, 50}};
    loader::Streamer streamer(map);
    const auto look = [&] {
        streamer.load(view);
        drawList(streamer.world(), view, 150);
        findPath(streamer.world(), {0, 1}, {3, 1});
    };
    look();
    if (!saved.empty())
        streamer.restoreChanges(saved);
    if (const LiveTile* tile = streamer.tileAt("crops", {2, 0}))
        streamer.setTile("crops", {3, 1},
                         TileId{tile->tileset, tile->id, TileId::diagonal | TileId::vertical});
    streamer.setTile("crops", {0, 0}, std::nullopt);
    look();
    return streamer.saveChanges();
}

} // namespace

/// Writes the seeds into the corpus, which is the first argument, so that they are always of today's format.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
    if (*count < 2 || !std::filesystem::is_directory((*words)[1]))
        return 0;
    for (std::size_t choice = 0; choice <= replaced.size(); ++choice)
        writeFile(Path((*words)[1]) / fmt::format("seed-{}", choice),
                  char(choice) + (choice < replaced.size() ? baked().read(replaced.at(choice))
                                                           : play(withFile(choice, ""), "")));
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0)
        return 0;
    const std::string bytes(data + 1, data + size);
    try {
        // Keeps each run quick; the product's own limits are far wider.
        const auto isSmall = [](Size cell) {
            return std::min(cell.width, cell.height) >= 16 && cell.area() < 1 << 16;
        };
        const loader::BakedMap map = withFile(data[0], bytes);
        if (isSmall(map.layout().cell) && isSmall(map.layout().objectCell))
            play(map, data[0] < replaced.size() ? "" : bytes);
    } catch (const Error&) {
    }
    return 0;
}
