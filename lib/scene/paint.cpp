#include "scene/paint.hpp"

#include "image/blend.hpp"

#include <numeric>

namespace cellbake {
namespace {

Image sampled(const Cutout& cutout, const Image& sheet) {
    const Rect readable = cutout.source.clipped(sheet.rect());
    Image image(cutout.size);
    if (cutout.toSource == Affine{} && readable == Rect::at(cutout.source.corner(), cutout.size)) {
        for (int y = 0; y < image.size.height; ++y)
            std::copy_n(sheet.row(readable.top + y) + readable.left, image.size.width, image.row(y));
        return image;
    }
    // The nearest texel to each pixel's centre; on a tie, as in Tiled, the one before.
    constexpr double centre = 0.5 - 1e-6;
    const Affine toSheet = Affine::shift(cutout.source.corner().vec()) * cutout.toSource;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const Vec2 at = toSheet({x + centre, y + centre});
            const bool isInside = at.x >= readable.left && at.x < readable.right && at.y >= readable.top &&
                                  at.y < readable.bottom;
            image.at(x, y) = isInside ? sheet.at(int(at.x), int(at.y)) : transparent;
        }
    }
    return image;
}

Image coloured(const Cutout& cutout, Image image) {
    const Pixel key = cutout.transparentColour.value_or(transparent);
    for (Pixel& pixel : image.values)
        pixel = alphaOf(pixel) == 0 || pixel == key ? transparent : pixel;
    if (cutout.tint != white || cutout.opacity < 1)
        for (Pixel& pixel : image.values)
            pixel = shaded(pixel, cutout.tint, cutout.opacity);
    return image;
}

} // namespace

void paintCutouts(const Art& art, const std::vector<std::uint32_t>& wanted, Workers& workers,
                  const std::function<void(std::uint32_t, Image)>& use) {
    // The largest go first, so that the threads finish together.
    std::map<std::pair<std::size_t, Hash>, std::vector<std::uint32_t>, std::greater<>> byImage;
    for (const std::uint32_t index : wanted) {
        const SourceImage& image = *art.cutouts[index].image;
        byImage[{image.size().area(), image.hash()}].push_back(index);
    }
    std::vector<std::vector<std::uint32_t>> groups;
    groups.reserve(byImage.size());
    for (auto& [image, cutouts] : byImage)
        groups.push_back(std::move(cutouts));
    workers.forEach(groups.size(), [&](std::size_t group) {
        const std::vector<std::uint32_t>& cutouts = groups[group];
        // When the only cutout is the whole image, as with a large backdrop, the decoded pixels are used in
        // place. Copying them would take as long as decoding.
        if (const Cutout& first = art.cutouts[cutouts.front()];
            cutouts.size() == 1 && first.toSource == Affine() && first.size == first.image->size() &&
            first.source == Rect::at({}, first.size))
            return use(cutouts.front(), coloured(first, first.image->ownPixels()));
        std::vector<Rect> needed(cutouts.size());
        std::transform(cutouts.begin(), cutouts.end(), needed.begin(),
                       [&](std::uint32_t i) { return art.cutouts[i].source; });
        const auto sheet = art.cutouts[cutouts.front()].image->pixels(needed);
        workers.forEach(cutouts.size(), [&](std::size_t i) {
            const Cutout& cutout = art.cutouts[cutouts[i]];
            use(cutouts[i], coloured(cutout, sampled(cutout, *sheet)));
        });
    });
}

std::vector<Image> paintAllCutouts(const Art& art, Workers& workers) {
    std::vector<std::uint32_t> all(art.cutouts.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<Image> images(all.size());
    paintCutouts(art, all, workers,
                 [&](std::uint32_t index, Image image) { images[index] = std::move(image); });
    return images;
}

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
