#include "bake/wall_notes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cellbake {

void noteWalls(const Scene& scene, Notes& notes) {
    if (scene.objectOutlines.empty() && scene.tileColliders.empty() &&
        std::all_of(scene.entities.begin(), scene.entities.end(),
                    [](const SceneEntity& one) { return one.entity.colliders.empty(); }))
        notes.add("the map has no walls; if something should block, name it with --collision-layer or "
                  "--collision-property");

    if (scene.options.collisionClasses || scene.wallsByClass.empty())
        return;
    std::vector<std::pair<std::string, int>> classes(scene.wallsByClass.begin(), scene.wallsByClass.end());
    std::stable_sort(classes.begin(), classes.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    std::vector<std::string> counts;
    counts.reserve(classes.size());
    for (const auto& [name, count] : classes)
        counts.push_back(fmt::format("{} \"{}\"", count, name));
    notes.add(fmt::format(
        "shapes without a name became walls: {}; name the classes that block with --collision-class, "
        "and the others become entities",
        fmt::join(counts, ", ")));
}

} // namespace cellbake
