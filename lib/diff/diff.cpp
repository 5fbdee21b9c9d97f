#include "diff/diff.hpp"

#include "compare/parts.hpp"
#include "core/grid.hpp"
#include "diff/side.hpp"

namespace cellbake::diff {
namespace {

constexpr int farthest = std::numeric_limits<int>::max() - 1;
constexpr CellRange everyCell{{-farthest, -farthest}, {farthest, farthest}};

std::map<Cell, CellObjects> readObjectCells(const loader::BakedMap& map, Workers& workers) {
    const std::vector<loader::CellKey> keys = filledCells(map, loader::objectPlane);
    std::map<Cell, CellObjects> cells;
    for (const loader::CellKey& key : keys)
        cells.try_emplace(key.cell);
    workers.forEach(keys.size(), [&](std::size_t i) {
        const std::string name = objectsName(keys[i].cell);
        CellObjects& objects = cells.at(keys[i].cell) = readObjects(map.read(name), map.describe(name));
        if (!hasKnownSwitches(objects, map.layout()))
            throw Error(map.describe(name), "it names a separate layer that the manifest does not have");
        if (!hasKnownTiers(objects, map.layout()))
            throw Error(map.describe(name), "it names a tier that the manifest does not have");
    });
    // This follows from what the cells hold, and is read only so that a damaged one is not passed over.
    if (map.lists(allWallsName))
        map.read(allWallsName);
    // Until the objxml stage has been run, the index is all that there is of an entity.
    if (keys.empty())
        for (const EntityEntry& entry : map.layout().entities) {
            Entity& entity = cells[entry.cell].entities.emplace_back();
            entity.id = entry.id;
            entity.name = entry.name;
            entity.className = entry.className;
            entity.box = entry.box;
        }
    return cells;
}

LiveFiles readLiveFiles(const loader::BakedMap& map) {
    LiveFiles files;
    for (const LiveLayerEntry& layer : map.layout().liveLayers) {
        if (const std::string name = stockName(layer.stock);
            map.lists(name) && !files.stocks.contains(layer.stock))
            files.stocks[layer.stock] = readStock(map.read(name), map.describe(name));
        const auto index = int(files.chunks.size());
        for (std::map<Cell, LiveChunk>& chunks = files.chunks.emplace_back();
             const Cell cell : map.liveChunksOf(index)) {
            const std::string name = liveChunkName(cell, index);
            chunks.emplace(cell, readLiveChunk(map.read(name), map.describe(name)));
        }
    }
    return files;
}

/// Puts the walls and zones that the loader makes of the live layers with those of the files.
void addLiveShapes(Side& side) {
    for (const loader::CellKey& key : side.liveCells(loader::objectPlane)) {
        const loader::CellPtr made = side.cellAt(key);
        CellObjects& objects = side.objects[key.cell];
        objects.pieces.insert(objects.pieces.end(), made->pieces.begin(), made->pieces.end());
        objects.zones.insert(objects.zones.end(), made->zones.begin(), made->zones.end());
        side.contents.cells[key.cell] = &objects;
    }
}

} // namespace

Side::Side(const loader::BakedMap& baked, Workers& workers)
    : map(baked), layout(baked.layout()), reader(baked), clips(layout.bleed),
      objects(readObjectCells(baked, workers)), liveFiles(readLiveFiles(baked)),
      contents(layout, pointersTo(objects), liveFiles), liveLayers_(baked), liveCells_(baked, liveLayers_) {}

std::vector<loader::CellKey> Side::liveCells(int plane) {
    const std::lock_guard lock(liveMutex_);
    const std::set<loader::CellKey> keys = liveCells_.filledCells(plane, everyCell);
    return {keys.begin(), keys.end()};
}

loader::CellPtr Side::cellAt(loader::CellKey key) {
    if (key.source != loader::CellSource::live)
        return reader.read(key);
    const std::lock_guard lock(liveMutex_);
    const loader::CellPtr made = liveCells_.make(key);
    return made ? made : std::make_shared<loader::LoadedCell>();
}

std::vector<loader::CellKey> filledCells(const loader::BakedMap& map, int plane) {
    std::vector<loader::CellKey> keys = map.filledCells(plane, everyCell);
    std::sort(keys.begin(), keys.end(), [](const loader::CellKey& a, const loader::CellKey& b) {
        return nearnessOrder(a.cell) < nearnessOrder(b.cell);
    });
    return keys;
}

Difference compareBakes(const loader::BakedMap& before, const loader::BakedMap& after, Workers& workers) {
    Side old(before, workers), now(after, workers);
    Difference difference;
    std::vector<PixelArea> planes, sprites;
    workers.run({[&] { planes = comparePlanes(old, now, workers); },
                 [&] {
                     difference =
                         compareContents(old.contents, now.contents, Match::asPlayed, workers,
                                         [&](const auto& one, const auto& other, bool hasMoved) {
                                             return lookAlike(old.clipsOf(one), now.clipsOf(other), hasMoved);
                                         });
                     sprites = compareSprites(old, now, difference.entities, workers);
                 }});
    // Making the walls and zones of live layers is slow, and they follow from what has been compared.
    if (!difference.liveLayers.empty() || !difference.stock.empty() || !difference.places.empty()) {
        workers.run({[&] { addLiveShapes(old); }, [&] { addLiveShapes(now); }});
        difference.walls = compareWalls(old.contents, now.contents, Match::asPlayed, workers);
        difference.zones = compareZones(old.contents, now.contents, Match::asPlayed, workers);
    }
    difference.areas = std::move(planes);
    difference.areas.insert(difference.areas.end(), sprites.begin(), sprites.end());
    return difference;
}

} // namespace cellbake::diff
