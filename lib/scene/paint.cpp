#include "scene/paint.hpp"

#include "image/blend.hpp"

#include <numeric>

namespace cellbake {
namespace {

Image sampled(const Picture& picture, const Image& sheet) {
    const Rect readable = picture.source.clipped(sheet.rect());
    Image image(picture.size);
    if (picture.toSource == Affine{} && readable == Rect::at(picture.source.corner(), picture.size)) {
        for (int y = 0; y < image.size.height; ++y)
            std::copy_n(sheet.row(readable.top + y) + readable.left, image.size.width, image.row(y));
        return image;
    }
    // The nearest texel to each pixel's centre; on a tie, as in Tiled, the one before.
    constexpr double centre = 0.5 - 1e-6;
    const Affine toSheet = Affine::shift(picture.source.corner().vec()) * picture.toSource;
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

Image rendered(const Picture& picture, const Image& sheet) {
    Image image = sampled(picture, sheet);
    const Pixel key = picture.transparentColour.value_or(transparent);
    for (Pixel& pixel : image.values)
        pixel = alphaOf(pixel) == 0 || pixel == key ? transparent : pixel;
    if (picture.tint != white || picture.opacity < 1)
        for (Pixel& pixel : image.values)
            pixel = shaded(pixel, picture.tint, picture.opacity);
    return image;
}

} // namespace

void renderPictures(const Art& art, const std::vector<std::uint32_t>& wanted, Workers& workers,
                    const std::function<void(std::uint32_t, Image)>& use) {
    // The largest go first, so that the threads finish together.
    std::map<std::pair<std::size_t, Hash>, std::vector<std::uint32_t>, std::greater<>> byImage;
    for (const std::uint32_t index : wanted) {
        const SourceImage& image = *art.pictures[index].image;
        byImage[{image.size().area(), image.hash()}].push_back(index);
    }
    std::vector<std::vector<std::uint32_t>> groups;
    groups.reserve(byImage.size());
    for (auto& [image, pictures] : byImage)
        groups.push_back(std::move(pictures));
    workers.forEach(groups.size(), [&](std::size_t group) {
        const std::vector<std::uint32_t>& pictures = groups[group];
        const auto sheet = art.pictures[pictures.front()].image->pixels();
        workers.forEach(pictures.size(), [&](std::size_t i) {
            use(pictures[i], rendered(art.pictures[pictures[i]], *sheet));
        });
    });
}

Painter::Painter(const Art& art, Workers& workers) : art_(art), pictures_(art.pictures.size()) {
    std::vector<std::uint32_t> all(pictures_.size());
    std::iota(all.begin(), all.end(), 0);
    renderPictures(art, all, workers,
                   [&](std::uint32_t index, Image image) { pictures_[index] = std::move(image); });
}

bool Painter::overlap(const Sprite& a, const Sprite& b) const {
    const auto shows = [&](const Sprite& sprite, int x, int y) {
        const std::vector<LookFrame>& frames = art_.looks[sprite.look].frames;
        return std::any_of(frames.begin(), frames.end(), [&](const LookFrame& frame) {
            return pictures_[frame.picture].at(x - sprite.at.x, y - sprite.at.y) != transparent;
        });
    };
    const Rect shared = art_.rectOf(a).clipped(art_.rectOf(b));
    for (int y = shared.top; y < shared.bottom; ++y)
        for (int x = shared.left; x < shared.right; ++x)
            if (shows(a, x, y) && shows(b, x, y))
                return true;
    return false;
}

void Painter::paint(Image& target, Point origin, const Sprite& sprite, std::int64_t time,
                    BlendMode mode) const {
    const Look& look = art_.looks[sprite.look];
    const Image& image = pictures_[look.frames[frameIndexAt(look.frames, look.loops, time)].picture];
    drawImage(target, sprite.at - origin, image, image.rect(), mode);
}

Image paintScene(const Scene& scene, Workers& workers) {
    const Painter painter(scene.art, workers);
    Image image(scene.layout.mapBounds.size(), transparent);
    for (std::size_t i = 0; i < scene.planes.size(); ++i)
        for (const Sprite& sprite : scene.planes[i])
            painter.paint(image, scene.layout.mapBounds.corner(), sprite, 0, scene.layout.planes[i].blend);
    return image;
}

} // namespace cellbake
