#include "bake/picture_stage.hpp"

#include "bake/compose.hpp"
#include "image/png_writer.hpp"

#include <unordered_map>

namespace cellbake {

PictureStage::PictureStage(const StageContext& context) : context_(context) {
    const auto& previous = context.folder.previous();
    std::unordered_map<Hash, std::size_t> groupOf;
    for (const Slice& slice : context.slices.all) {
        if (previous && previous->blank.contains(slice.fingerprint)) {
            context.manifest.blank.insert(slice.fingerprint);
            continue;
        }
        if (context.folder.keepIfFrom(nameOf(slice), slice.fingerprint))
            continue;
        const auto [group, isNew] = groupOf.try_emplace(slice.fingerprint, stale_.size());
        if (isNew) {
            stale_.emplace_back();
            for (std::size_t i = 0; i < slice.sprites.size(); ++i)
                context.stamps.want(context.slices.spriteAt(slice, i).look);
        }
        stale_[group->second].push_back(&slice);
    }
    for (std::size_t plane = 0; plane < context.scene.planes.size(); ++plane) {
        const auto& image = context.scene.layout.planes[plane].repeating;
        if (!image)
            continue;
        const std::uint32_t look = context.scene.planes[plane].front().look;
        const Hash from =
            Hasher()
                .add(context.seed, context.scene.art.looks[look].fingerprint, image->alongX, image->alongY)
                .value();
        if (context.folder.keepIfFrom(image->file, from))
            continue;
        context.stamps.want(look);
        staleRepeating_.emplace_back(plane, from);
    }
}

std::string PictureStage::nameOf(const Slice& slice) const {
    return pictureName(slice.cell, context_.scene.layout.planes[slice.plane].name);
}

std::vector<const Slice*> PictureStage::slices() const {
    std::vector<const Slice*> slices;
    slices.reserve(stale_.size());
    for (const auto& alike : stale_)
        slices.push_back(alike.front());
    return slices;
}

void PictureStage::addTasks(std::vector<Task>& tasks, const Lifter& lifter) {
    for (const auto& [plane, from] : staleRepeating_)
        tasks.emplace_back([this, plane = plane, from = from] {
            const Scene& scene = context_.scene;
            const RepeatingImage& image = *scene.layout.planes[plane].repeating;
            const Image pixels =
                context_.stamps.stillOf(scene.planes[plane].front().look)
                    .copy(Rect::at({}, image.size).grown(scene.options.bleed), image.alongX, image.alongY);
            context_.folder.put(image.file, encodePng(pixels, scene.options.compression), from);
        });
    for (const auto& alike : stale_)
        tasks.emplace_back([this, &alike, &lifter] { write(alike, lifter); });
}

void PictureStage::write(const std::vector<const Slice*>& alike, const Lifter& lifter) {
    const Slice& first = *alike.front();
    const auto png = composePng(context_.slices, first, lifter.lift(first), context_.stamps);
    if (!png) {
        const std::lock_guard lock(blankMutex_);
        context_.manifest.blank.insert(first.fingerprint);
        return;
    }
    for (const Slice* slice : alike)
        context_.folder.put(nameOf(*slice), *png, first.fingerprint);
}

} // namespace cellbake
