#include "diff/diff.hpp"

#include "core/grid.hpp"
#include "diff/side.hpp"

namespace cellbake::diff {
namespace {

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

} // namespace

Side::Side(const loader::BakedMap& baked, Workers& workers)
    : map(baked), layout(baked.layout()), reader(baked), clips(layout.bleed),
      objects(readObjectCells(baked, workers)), contents(layout, pointersTo(objects)) {}

std::vector<loader::CellKey> filledCells(const loader::BakedMap& map, int plane) {
    constexpr int farthest = std::numeric_limits<int>::max() - 1;
    std::vector<loader::CellKey> keys =
        map.filledCells(plane, {{-farthest, -farthest}, {farthest, farthest}});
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
                     difference = compareContents(old.contents, now.contents, Match::asPlayed, workers,
                                                  [&](const Entity& one, const Entity& other) {
                                                      return lookAlike(old, one, now, other);
                                                  });
                     sprites = compareSprites(old, now, difference.entities, workers);
                 }});
    difference.areas = std::move(planes);
    difference.areas.insert(difference.areas.end(), sprites.begin(), sprites.end());
    return difference;
}

} // namespace cellbake::diff
