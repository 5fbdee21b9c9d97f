#include "scene/looks.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace {

/// A still sprite in an atlas needs a duration too, and any will do.
constexpr int stillMilliseconds = 1000;

/// Flips, right-angle turns and whole-number scales, which give the same pixels at any fraction of a pixel.
bool keepsPixelGrid(const Affine& transform) {
    const auto isWholeStep = [](Vec2 axis) {
        return axis.x * axis.y == 0 && axis.x + axis.y == std::floor(axis.x + axis.y);
    };
    return isWholeStep(transform.xAxis) && isWholeStep(transform.yAxis);
}

Vec2 nearestPixel(Vec2 point) {
    return {std::floor(point.x + 0.5), std::floor(point.y + 0.5)};
}

template <class Item>
std::uint32_t intern(std::vector<Item>& items, std::unordered_map<Hash, std::uint32_t>& index, Item item) {
    const auto [entry, isNew] = index.try_emplace(item.fingerprint, std::uint32_t(items.size()));
    if (isNew)
        items.push_back(std::move(item));
    return entry->second;
}

/// A hash of all that shapes a cutout, except the pixels of its image.
Hash recipeOf(const Cutout& cutout) {
    Hasher hasher;
    hasher.add(cutout.source, cutout.size, cutout.transparentColour.value_or(transparent), cutout.tint,
               cutout.opacity);
    for (const Vec2 part : {cutout.toSource.xAxis, cutout.toSource.yAxis, cutout.toSource.origin})
        hasher.add(part.x + 0.0, part.y + 0.0); // Adding 0 turns -0 into 0.
    return hasher.value();
}

} // namespace

void failPosition() {
    throw TileFault(fmt::format("it lies past the limit of ±{} px", limits::coordinate));
}

Affine TilePlacement::imageToWorld(Size imageSize) const {
    using namespace tiled;
    const Tileset& tileset = *tile.tileset;
    Vec2 scale{box.x / imageSize.width, box.y / imageSize.height};
    if (tileset.preservesAspect)
        scale.x = scale.y = std::min(scale.x, scale.y);
    Vec2 centre = box * 0.5 + Affine::scale(scale)(tileset.tileOffset.vec());
    Affine flips =
        Affine::scale({tile.gid & flipHorizontal ? -1.0 : 1.0, tile.gid & flipVertical ? -1.0 : 1.0});
    if (isHexagonal) {
        flips = Affine::turn((tile.gid & flipDiagonal ? 60 : 0) + (tile.gid & turn120 ? 120 : 0)) * flips;
    } else if (tile.gid & flipDiagonal) {
        flips = flips * Affine{{0, 1}, {1, 0}, {}};
        centre = centre + Vec2{1, 1} * ((box.y - box.x) / 2); // The bottom-left corner stays put.
    }
    return boxToWorld * Affine::shift(centre) * flips * Affine::scale(scale) *
           Affine::shift(imageSize.vec() * -0.5);
}

Size LookMaker::imageSize(const tiled::TileRef& tile) {
    const auto image = images_.find(tilesetOf(tile), tile.id);
    if (!image)
        throw TileFault(fmt::format("unknown tile id {}: tileset \"{}\" has no tile {}; erase the tile or "
                                    "restore the tileset's image",
                                    tile.gid & tiled::idMask, tile.tileset->name, tile.id));
    return image->source.size();
}

std::vector<int> LookMaker::tileIdsOf(const tiled::Tileset& tileset, int most) {
    std::vector<int> ids;
    while (tileset.sheet && std::ssize(ids) < most && images_.exists(*tileset.sheet) &&
           images_.find(tileset, int(ids.size())))
        ids.push_back(int(ids.size()));
    for (const auto& [id, tile] : tileset.tiles)
        if (!tileset.sheet && std::ssize(ids) < most && tile.image && images_.exists(*tile.image))
            ids.push_back(id);
    return ids;
}

std::optional<Sprite> LookMaker::tileSprite(const TilePlacement& placement, const LayerState& state) {
    const tiled::Tileset& tileset = *placement.tile.tileset;
    const tiled::Tile* tile = tileset.findTile(placement.tile.id);
    const std::vector<tiled::AnimationFrame> still{{placement.tile.id, 0}};
    std::vector<PlacedFrame> frames;
    for (const auto [id, milliseconds] : animates_&& tile && !tile->frames.empty() ? tile->frames : still) {
        const auto image = images_.find(tileset, id);
        if (!image)
            throw TileFault(fmt::format(
                "its animation shows tile {}, which tileset \"{}\" does not have; remove that frame", id,
                tileset.name));
        frames.push_back({*image, placement.imageToWorld(image->source.size()),
                          milliseconds > 0 ? milliseconds : stillMilliseconds});
        // Tiled stops for good on a frame of no duration.
        if (milliseconds <= 0)
            return makeSprite(std::move(frames), false, state);
    }
    return makeSprite(std::move(frames), true, state);
}

std::optional<Sprite> LookMaker::entitySprite(TilePlacement placement, Vec2 anchor, const LayerState& state) {
    if (!keepsPixelGrid(placement.imageToWorld(imageSize(placement.tile))))
        placement.boxToWorld = Affine::shift(nearestPixel(anchor) - anchor) * placement.boxToWorld;
    return tileSprite(placement, state);
}

void LookMaker::countNew(const Cutout& cutout) {
    const std::size_t area = cutout.size.area();
    if (area > cutout.source.clipped(Rect::at({}, cutout.image->size())).size().area()) {
        if (std::int64_t(area) > limits::resizedSpritePixels)
            throw TileFault(
                fmt::format("it is drawn at {}x{}, past the limit of {} px for a resized or turned tile",
                            cutout.size.width, cutout.size.height, limits::resizedSpritePixels));
        spend(budgets_.resized, area);
    }
    spend(budgets_.cutouts, area);
    if (countedImages_.insert(cutout.image->hash()).second)
        spend(budgets_.decoded, cutout.image->size().area());
}

std::optional<Sprite> LookMaker::imageSprite(const tiled::ImageRef& reference, const LayerState& state) {
    return makeSprite({{images_.whole(reference), Affine::shift(state.offset), stillMilliseconds}}, true,
                      state);
}

std::optional<Sprite> LookMaker::makeSprite(std::vector<PlacedFrame> frames, bool loops,
                                            const LayerState& state) {
    spend(budgets_.frames, frames.size());
    Box bounds;
    for (PlacedFrame& frame : frames) {
        if (keepsPixelGrid(frame.toWorld))
            frame.toWorld.origin = nearestPixel(frame.toWorld.origin);
        if (std::abs(frame.toWorld.determinant()) < 1e-18)
            return std::nullopt;
        bounds.add(frame.toWorld.bounds(frame.image.source.size().vec()));
    }
    checkPosition(bounds);
    // The pixels whose centres it covers.
    bounds = {nearestPixel(bounds.min), nearestPixel(bounds.max)};
    if (bounds.size().x == 0 || bounds.size().y == 0)
        return std::nullopt;
    const Rect rect = bounds.pixels();
    if (!limits::allowsImage(rect.size()))
        throw TileFault(fmt::format("it is drawn at {}x{}, past the limit of {} px a side and {} px in all",
                                    rect.width(), rect.height(), limits::imageSide, limits::imagePixels));

    Look look{rect.size(), {}, loops || frames.size() == 1, 0};
    Hasher hasher, recipes;
    for (const PlacedFrame& frame : frames) {
        Affine toCutout = frame.toWorld;
        // Rounded to a fine grid, so that a tile at the same fraction of a pixel is one cutout wherever it
        // stands.
        toCutout.origin = nearestPixel((toCutout.origin - bounds.min) * 0x1p20) * 0x1p-20;
        Cutout cutout{frame.image.image,
                      frame.image.source,
                      look.size,
                      toCutout.inverse(),
                      frame.image.transparentColour,
                      state.tint(),
                      state.opacity};
        cutout.recipe = recipeOf(cutout);
        cutout.fingerprint = Hasher().add(cutout.recipe, cutout.image->hash()).value();
        recipes.add(cutout.recipe, frame.milliseconds);
        hasher.add(cutout.fingerprint, frame.milliseconds);
        if (!cutoutIndex_.contains(cutout.fingerprint))
            countNew(cutout);
        look.frames.push_back({intern(art_.cutouts, cutoutIndex_, std::move(cutout)), frame.milliseconds});
    }
    const TileImage& first = frames.front().image;
    look.order = {first.fileKey, first.source.top, first.source.left, recipes.value()};
    look.fingerprint = hasher.add(look.loops, first.fileKey).value();
    return Sprite{rect.corner(), intern(art_.looks, lookIndex_, std::move(look))};
}

} // namespace cellbake
