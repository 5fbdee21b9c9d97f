#include "diff/pixels.hpp"

#include "compare/clusters.hpp"

namespace cellbake::diff {
namespace {

/// Changed pixels that lie closer than this are one area.
constexpr int areaGap = 32;

} // namespace

Hash hashOf(const Image& image, const Rect& part) {
    Hasher rows;
    for (int y = part.top; y < part.bottom; ++y)
        rows.add(hashBytes(image.row(y) + part.left, part.width() * sizeof(Pixel)));
    return rows.value();
}

Clip::Clip(loader::LoadedAnimation animation, int bleed) : animation_(std::move(animation)), bleed_(bleed) {
    Hasher hasher;
    hasher.add(size(), animation_.loops);
    std::map<Rect, Hash> pictures; // A long animation shows few pictures many times.
    for (const Frame& frame : animation_.frames) {
        const Rect rect = animation_.atlasRect(frame, bleed_);
        const auto [picture, isNew] = pictures.try_emplace(rect);
        if (isNew)
            picture->second = hashOf(*animation_.atlas, rect);
        hasher.add(frame.milliseconds, picture->second);
    }
    content_ = hasher.value();
}

const Reel& Clip::reel() const {
    std::call_once(isMade_, [&] { reel_ = reelOf(animation_, *animation_.atlas, bleed_); });
    return reel_;
}

Rect boundsOf(const Clips& clips) {
    Rect bounds;
    for (const PlacedClip& placed : clips)
        bounds = bounds.united(placed.rect());
    return bounds;
}

void appendReels(Reels& reels, const Clips& clips, Point shift) {
    for (const auto& [clip, at] : clips)
        reels.push_back({&clip->reel(), at + shift});
}

Clips ClipStore::place(const std::vector<loader::LoadedAnimation>& animations) {
    Clips clips;
    for (const loader::LoadedAnimation& animation : animations) {
        const Hash key = keyOf(animation);
        const std::lock_guard lock(mutex_);
        const Clip& clip = clips_.try_emplace(key, animation, bleed_).first->second;
        for (const Point at : animation.places)
            clips.push_back({&clip, at});
    }
    return clips;
}

void ChangedPixels::Patch::add(const Patch& other) {
    rect = rect.united(other.rect);
    pixels += other.pixels;
    if (other.time && (!time || *other.time < *time))
        time = other.time;
}

bool ChangedPixels::compare(const Rect& area, const Reels& before, const Reels& after, BlendMode mode) {
    // No lane between two areas fits into one square, so only the bounds of its pixels need be kept.
    const Grid squares{{areaGap, areaGap}};
    std::map<Cell, Patch> found;
    auto last = found.end();
    forEachMismatch(area, before, after, mode, [&](const PixelMismatch& mismatch) {
        if (const Cell square = squares.cellAt(mismatch.pixel); last == found.end() || last->first != square)
            last = found.try_emplace(square).first;
        last->second.add({Rect::at(mismatch.pixel, {1, 1}), 1, mismatch.time});
        return true;
    });
    const std::lock_guard lock(mutex_);
    for (const auto& [square, patch] : found)
        patches_.push_back(patch);
    return !found.empty();
}

std::vector<PixelArea> ChangedPixels::areas(const std::string& plane, const Switches& switches) const {
    std::vector<Rect> rects(patches_.size());
    std::transform(patches_.begin(), patches_.end(), rects.begin(), std::mem_fn(&Patch::rect));
    std::vector<PixelArea> areas;
    for (const Cluster& cluster : clustersOf(rects, areaGap)) {
        Patch all;
        for (const std::size_t member : cluster.members)
            all.add(patches_[member]);
        areas.push_back({plane, all.rect, all.pixels, all.time, switches});
    }
    return areas;
}

} // namespace cellbake::diff
