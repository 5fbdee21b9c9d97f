#include "bake/animation_stage.hpp"

namespace cellbake {

AnimationStage::AnimationStage(const StageContext& context) : context_(context) {
    context.manifest.animationsFrom = context.slices.animationFingerprint;
    const auto& previous = context.folder.previous();
    if (previous && previous->animationsFrom == context.manifest.animationsFrom &&
        context.folder.keepStage(Stage::anim))
        return;
    for (const Slice& slice : context.slices.all) {
        if (!slice.moving.empty())
            slices_.push_back(&slice);
        for (const std::uint32_t position : slice.moving)
            context.stamps.want(context.slices.spriteAt(slice, position).look);
    }
}

std::vector<AnimationStage::Group> AnimationStage::groupsOf(const Slice& slice, const Lifter& lifter) const {
    const Scene& scene = context_.scene;
    const Rect cell = context_.slices.rectOf(slice);
    // The number of a look will not do, since it changes with edits elsewhere in the map.
    std::map<std::tuple<std::uint32_t, decltype(Look::order), Hash, Rect>, Group> byLevel;
    for (const auto [position, level] : lifter.lift(slice)) {
        const Sprite& sprite = context_.slices.spriteAt(slice, position);
        if (!lifter.showsIn(sprite, cell))
            continue;
        for (const LookPart& part :
             partsThatFit(scene, {sprite.look, scene.art.rectOf(sprite).clipped(cell).moved(-sprite.at)})) {
            const Look& look = scene.art.looks[part.look];
            Group& group = byLevel[{level, look.order, look.fingerprint, part.area}];
            group.part = part;
            group.places.push_back(sprite.at + part.area.corner());
        }
    }
    std::vector<Group> groups;
    groups.reserve(byLevel.size());
    for (auto& [key, group] : byLevel)
        groups.push_back(std::move(group));
    return groups;
}

void AnimationStage::addTasks(std::vector<Task>& tasks, const Lifter& lifter) {
    groups_.resize(slices_.size());
    context_.workers.forEach(slices_.size(),
                             [&](std::size_t i) { groups_[i] = groupsOf(*slices_[i], lifter); });
    std::set<LookPart> parts;
    for (const std::vector<Group>& groups : groups_)
        for (const Group& group : groups)
            parts.insert(group.part);
    for (const AtlasPage& page :
         atlases_.emplace(context_.scene, parts, FileKind::atlas, context_.seed).pages)
        if (!context_.folder.keepIfFrom(page.name, page.fingerprint))
            tasks.push_back(context_.writing(page));
    for (std::size_t i = 0; i < slices_.size(); ++i)
        if (!groups_[i].empty())
            tasks.emplace_back([this, i] { write(i); });
}

void AnimationStage::write(std::size_t index) const {
    std::vector<Animation> animations;
    for (const Group& group : groups_[index])
        animations.emplace_back(atlases_->animationOf(group.part)).places = group.places;
    const Slice& slice = *slices_[index];
    context_.folder.put(animationsName(slice.cell, context_.scene.layout.planes[slice.plane].name),
                        writeAnimations(animations));
}

} // namespace cellbake
