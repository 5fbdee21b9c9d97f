#include "bake/cell_animations.hpp"

namespace cellbake {

std::vector<Animation> CellAnimations::inAtlases(const Atlases& atlases) const {
    std::vector<Animation> animations;
    for (const Group& group : groups) {
        animations.emplace_back(atlases.animations.at(group.part)).places = group.places;
        animations.back().cover = group.cover;
    }
    return animations;
}

CellAnimations groupAnimations(const Slices& slices, const Slice& slice, const Lifter& lifter) {
    const Scene& scene = slices.scene;
    const Rect cell = slices.rectOf(slice);
    // Not sorted by the look's number, since that changes with edits elsewhere in the map.
    std::map<std::tuple<std::uint32_t, decltype(Look::order), Hash, Rect, std::optional<DrawKey>>,
             CellAnimations::Group>
        byLevel;
    for (const auto [position, level] : lifter.lift(slice)) {
        const Sprite& sprite = slices.spriteAt(slice, position);
        if (!lifter.showsIn(sprite, cell))
            continue;
        const Look& look = scene.art.looks[sprite.look];
        const DrawKey* key = slices.coverKeyAt(slice, position);
        const std::optional<DrawKey> cover = key ? std::optional(*key) : std::nullopt;
        for (const LookPart& part :
             partsThatFit(scene, {sprite.look, scene.art.rectOf(sprite).clipped(cell).moved(-sprite.at)})) {
            CellAnimations::Group& group = byLevel[{level, look.order, look.fingerprint, part.area, cover}];
            group.cover = cover;
            group.part = part;
            group.places.push_back(sprite.at + part.area.corner());
        }
    }
    CellAnimations animations{animationsName(slice.cell, scene.layout.planes[slice.plane].name), {}};
    for (auto& [key, group] : byLevel)
        animations.groups.push_back(std::move(group));
    return animations;
}

} // namespace cellbake
