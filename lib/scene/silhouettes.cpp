#include "scene/silhouettes.hpp"

#include "scene/paint.hpp"

namespace cellbake {

const Silhouettes::Mask& Silhouettes::ofCutout(std::uint32_t cutout) {
    if (cutouts_.empty()) {
        cutouts_.resize(art_.cutouts.size());
        for (std::uint32_t i = 0; i < cutouts_.size(); ++i)
            cutoutsOfImage_[art_.cutouts[i].image->hash()].push_back(i);
    }
    if (cutouts_[cutout].values.empty())
        paintCutouts(art_, cutoutsOfImage_.at(art_.cutouts[cutout].image->hash()), workers_,
                     [&](std::uint32_t index, const Image& image) {
                         cutouts_[index] = Mask(image.size);
                         std::transform(image.values.begin(), image.values.end(),
                                        cutouts_[index].values.begin(),
                                        [](Pixel pixel) { return std::uint8_t(pixel != transparent); });
                     });
    return cutouts_[cutout];
}

const Silhouettes::Mask& Silhouettes::ofLook(std::uint32_t look) {
    const Look& shown = art_.looks[look];
    if (!shown.isAnimated())
        return ofCutout(shown.frames.front().cutout);
    const auto [entry, isNew] = animated_.try_emplace(look, shown.size, std::uint8_t(0));
    auto& all = entry->second.values;
    for (std::size_t i = 0; isNew && i < shown.frames.size(); ++i)
        std::transform(all.begin(), all.end(), ofCutout(shown.frames[i].cutout).values.begin(), all.begin(),
                       std::bit_or<std::uint8_t>());
    return entry->second;
}

bool Silhouettes::overlap(const Sprite& a, const Sprite& b) {
    const Rect shared = art_.rectOf(a).clipped(art_.rectOf(b));
    if (shared.empty())
        return false;
    const auto [answer, isNew] = answers_.try_emplace({a.look, b.look, b.at - a.at}, false);
    for (int y = shared.top; isNew && y < shared.bottom && !answer->second; ++y) {
        const std::uint8_t *first = ofLook(a.look).row(y - a.at.y) + (shared.left - a.at.x),
                           *second = ofLook(b.look).row(y - b.at.y) + (shared.left - b.at.x);
        answer->second = !std::equal(first, first + shared.width(), second,
                                     [](std::uint8_t one, std::uint8_t other) { return !(one & other); });
    }
    return answer->second;
}

} // namespace cellbake
