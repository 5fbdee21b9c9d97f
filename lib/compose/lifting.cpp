#include "compose/lifting.hpp"

#include <cstring>
#include <unordered_map>

namespace cellbake {
namespace {

Raster<std::uint8_t> maskOf(const Look& look, const Bitmaps& bitmaps) {
    Raster<std::uint8_t> mask(look.size, 0);
    Buffer<Pixel> scratch;
    for (const LookFrame& frame : look.frames) {
        const Bitmap& bitmap = bitmaps[frame.cutout];
        if (bitmap.isOpaque)
            return {look.size, 1};
        const int width = bitmap.visible.width();
        for (int y = bitmap.visible.top; y < bitmap.visible.bottom; ++y) {
            const Pixel* pixels = bitmap.pixels({bitmap.visible.left, y}, width, scratch);
            std::uint8_t* out = mask.row(y) + bitmap.visible.left;
            for (int x = 0; x < width; ++x)
                out[x] |= pixels[x] != transparent ? 1 : 0;
        }
    }
    return mask;
}

} // namespace

Lifter::Lifter(const Slices& slices, const std::vector<const Slice*>& wanted, const Bitmaps& bitmaps,
               Workers& workers)
    : slices_(slices), masks_(slices.scene.art.looks.size()), lifted_(slices.all.size()) {
    std::vector<bool> isMoving(masks_.size());
    for (const Slice* slice : wanted)
        for (const std::uint32_t position : slice->moving)
            isMoving[slices.spriteAt(*slice, position).look] = true;
    workers.forEach(masks_.size(), [&](std::size_t look) {
        if (isMoving[look])
            masks_[look] = maskOf(slices.scene.art.looks[look], bitmaps);
    });
    // Slices that look alike have the same sprites lifted.
    std::unordered_map<Hash, std::size_t> firstAlike;
    std::vector<std::size_t> distinct;
    for (const Slice* slice : wanted)
        if (!slice->moving.empty() &&
            firstAlike.try_emplace(slice->fingerprint, slice - slices.all.data()).second)
            distinct.push_back(std::size_t(slice - slices.all.data()));
    workers.forEach(distinct.size(),
                    [&](std::size_t i) { lifted_[distinct[i]] = findLifted(slices.all[distinct[i]]); });
    for (std::size_t i = 0; i < lifted_.size(); ++i)
        if (const auto first = firstAlike.find(slices.all[i].fingerprint);
            first != firstAlike.end() && first->second != i)
            lifted_[i] = lifted_[first->second];
}

std::vector<Lifted> Lifter::findLifted(const Slice& slice) const {
    const Art& art = slices_.scene.art;
    Rect area;
    for (const std::uint32_t position : slice.moving)
        area = area.united(art.rectOf(slices_.spriteAt(slice, position)).clipped(slices_.imageRectOf(slice)));
    Raster<std::int32_t> levels(area.size(), 0);
    std::vector<Lifted> lifted;
    for (const std::uint32_t position : slice.moving) {
        const Sprite& sprite = slices_.spriteAt(slice, position);
        const Rect part = art.rectOf(sprite).clipped(area);
        // `visit` gets a pixel's level, and a mask that is all ones where the sprite shows, and else 0.
        const auto forEachPixel = [&, width = part.width()](auto visit) {
            for (int y = part.top; y < part.bottom; ++y) {
                const std::uint8_t* shows =
                    masks_[sprite.look].row(y - sprite.at.y) + (part.left - sprite.at.x);
                std::int32_t* level = levels.row(y - area.top) + (part.left - area.left);
                for (int x = 0; x < width; ++x)
                    visit(level[x], -std::int32_t(shows[x]));
            }
        };
        std::int32_t under = 0;
        forEachPixel(
            [&under](std::int32_t level, std::int32_t shows) { under = std::max(under, level & shows); });
        if (under == 0 && !slices_.mustLift(slice, position))
            continue;
        forEachPixel([under](std::int32_t& level, std::int32_t shows) {
            level = (level & ~shows) | ((under + 1) & shows);
        });
        lifted.push_back({position, std::uint32_t(under)});
    }
    return lifted;
}

bool Lifter::showsIn(const Sprite& sprite, const Rect& area) const {
    const Raster<std::uint8_t>& mask = masks_[sprite.look];
    const Rect part = area.moved(-sprite.at).clipped(mask.rect());
    for (int y = part.top; y < part.bottom && !part.empty(); ++y)
        if (std::memchr(mask.row(y) + part.left, 1, std::size_t(part.width())))
            return true;
    return false;
}

} // namespace cellbake
