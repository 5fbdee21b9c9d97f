#include "scene/map_image.hpp"

#include "image/blend.hpp"
#include "scene/layer_state.hpp"
#include "scene/looks.hpp"
#include "scene/paint.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace {

/// The map's own rectangle, grown to hold its image layers, and then by the largest offsets of its tile
/// layers. Hidden and empty layers count too. Objects, and tiles that are larger than the grid, do not.
Rect paintedArea(const tiled::Map& map, const Scene& scene, TileImages& images) {
    Box area = Box::of(scene.layout.mapBounds), offsets{{}, {}};
    for (const auto& [layer, state, index] : leafLayers(map, scene.options)) {
        if (layer.kind == tiled::LayerKind::tiles)
            offsets.add(state.offset);
        if (layer.kind != tiled::LayerKind::image)
            continue;
        const Size size =
            layer.image && images.exists(*layer.image) ? images.whole(*layer.image).source.size() : Size{};
        for (const Vec2 corner : {state.offset, state.offset + size.vec()})
            area.add(Vec2{layer.repeatsX ? area.min.x : corner.x, layer.repeatsY ? area.min.y : corner.y});
    }
    checkPosition(area);
    checkPosition(offsets);
    const Box whole = Box::of(area.pixels());
    area = {whole.min + offsets.min, whole.max + offsets.max};
    checkPosition(area);
    return area.pixels();
}

/// The columns and rows of the copies of `sprite` that show in `area`. Only a repeating plane has more than
/// one.
Rect copiesIn(const Rect& area, const Rect& sprite, const Plane& plane) {
    Rect copies{0, 0, 1, 1};
    if (plane.repeating && plane.repeating->alongX) {
        copies.left = floorDiv(area.left - sprite.left, sprite.width());
        copies.right = floorDiv(area.right - 1 - sprite.left, sprite.width()) + 1;
    }
    if (plane.repeating && plane.repeating->alongY) {
        copies.top = floorDiv(area.top - sprite.top, sprite.height());
        copies.bottom = floorDiv(area.bottom - 1 - sprite.top, sprite.height()) + 1;
    }
    return copies;
}

} // namespace

Image paintMapImage(const tiled::Map& map, const Scene& scene, TileImages& images, PixelBudgets& budgets,
                    Workers& workers) {
    const Rect area = paintedArea(map, scene, images);
    if (!limits::allowsImage(area.size()))
        throw TileFault(fmt::format("it is past the limit of {} px for an image", limits::imagePixels));
    spend(budgets.cutouts, area.size().area());
    for (std::size_t i = 0; i < scene.planes.size(); ++i)
        for (const Sprite& sprite : scene.planes[i])
            spend(budgets.painted,
                  (scene.layout.planes[i].repeating ? area : scene.art.rectOf(sprite)).size().area());
    const std::vector<Image> cutouts = paintAllCutouts(scene.art, workers);
    const tiled::Colour fill = map.backgroundColour.value_or(tiled::Colour{0, 0, 0, 0});
    Image image(area.size(), rgba(fill.red, fill.green, fill.blue, fill.alpha));
    for (std::size_t i = 0; i < scene.planes.size(); ++i) {
        const Plane& plane = scene.layout.planes[i];
        for (const Sprite& sprite : scene.planes[i]) {
            const Look& look = scene.art.looks[sprite.look];
            const double fade = scene.art.cutouts[look.frames.front().cutout].opacity;
            const Rect copies = copiesIn(area, scene.art.rectOf(sprite), plane);
            for (int y = copies.top; y < copies.bottom; ++y)
                for (int x = copies.left; x < copies.right; ++x)
                    drawImage(
                        image, sprite.at - area.corner() + Point{x * look.size.width, y * look.size.height},
                        cutouts[look.frames.front().cutout], Rect::at({}, look.size), plane.blend, fade);
        }
    }
    return image;
}

} // namespace cellbake
