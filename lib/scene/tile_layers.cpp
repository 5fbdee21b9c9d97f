#include "scene/builder.hpp"

#include "scene/shapes.hpp"
#include "tiled/tile_data.hpp"

namespace cellbake {
namespace {

template <class Visit>
void forEachInDrawOrder(const tiled::Layer& layer, const Projection& projection, const Visit& visit) {
    if (layer.blocks.size() == 1 && projection.drawsInStoredOrder()) {
        for (const auto [index, gid] : layer.blocks[0].tiles)
            visit(layer.blocks[0].positionOf(index), gid);
        return;
    }
    struct Keyed {
        std::pair<std::int64_t, std::int64_t> key;
        Point at;
        std::uint32_t gid;
    };
    std::vector<Keyed> tiles;
    for (const tiled::TileBlock& block : layer.blocks)
        for (const auto [index, gid] : block.tiles)
            tiles.push_back({projection.drawKey(block.positionOf(index)), block.positionOf(index), gid});
    std::stable_sort(tiles.begin(), tiles.end(),
                     [](const Keyed& a, const Keyed& b) { return a.key < b.key; });
    for (const Keyed& tile : tiles)
        visit(tile.at, tile.gid);
}

[[noreturn]] void failAt(const tiled::Layer& layer, Point tile, const std::string& message) {
    const auto block =
        std::find_if(layer.blocks.begin(), layer.blocks.end(), [&](const tiled::TileBlock& candidate) {
            return candidate.area.contains(Rect::at(tile, {1, 1}));
        });
    const Point inside = tile - block->area.corner();
    tiled::failAtTile(*block, std::size_t(inside.y) * block->area.width() + inside.x, message);
}

} // namespace

LayerBuilder::TileUse LayerBuilder::useOf(std::uint32_t gid, Vec2 anchorFraction) {
    const BakeOptions& options = builder_.scene.options;
    const tiled::TileRef reference = map_.tilesets.resolve(gid);
    // A marker only has to be there, so its tileset may be missing.
    const bool isBareMarker = !state_.isDrawn() && reference.tileset && reference.tileset->missing &&
                              (state_.blocks || reference.tileset->isBuiltIn);
    const tiled::Tile* tile = isBareMarker ? nullptr : tilesetOf(reference).findTile(reference.id);
    const bool hasShapes =
        tile && std::any_of(tile->colliders.begin(), tile->colliders.end(), isOutlineShape);
    const Vec2 anchor = state_.offset + anchorFraction;
    TileUse use;
    if (state_.isDrawn() || hasShapes) {
        const Size size = builder_.looks.imageSize(reference);
        const Vec2 box = (reference.tileset->rendersAtGridSize ? map_.tileSize : size).vec();
        const TilePlacement placement{reference, box, Affine::shift(anchor - Vec2{0, box.y}), isHexagonal()};
        use.colliders = builder_.shareColliders(collisionShapes(placement, size, builder_.budget));
        if (state_.isDrawn() && (use.sprite = builder_.looks.tileSprite(placement, state_)))
            use.plane =
                &plane(state_.high || (tile && isMarkedHigh(options, tile->className, tile->properties)));
    }
    if (!hasShapes &&
        (state_.blocks || (tile && hasTrueProperty(options.collisionProperties, tile->properties)))) {
        std::vector<Vec2> ground = projection_.footprint();
        std::transform(ground.begin(), ground.end(), ground.begin(), Affine::shift(anchor));
        checkPosition(Box::around(ground));
        use.colliders = builder_.shareColliders({{0, {}, {}, untangled(ground, true)}});
    }
    return use;
}

void LayerBuilder::addTiles() {
    // Slicing would find this too, but only after making every sprite.
    std::size_t count = 0;
    for (const tiled::TileBlock& block : layer_.blocks)
        count += block.tiles.size();
    const double ground =
        double(map_.tileSize.area()) / (map_.orientation == tiled::Orientation::orthogonal ? 1 : 2);
    if (state_.isDrawn())
        checkCellCount(
            std::int64_t(double(count) * std::min(1.0, ground / double(builder_.scene.options.cell.area()))));
    std::unordered_map<std::uint64_t, TileUse> uses;
    std::uint64_t lastKey = 0;
    const TileUse* use = nullptr;
    forEachInDrawOrder(layer_, projection_, [&](Point at, std::uint32_t gid) {
        try {
            const Vec2 anchor = projection_.anchor(at);
            checkPosition({anchor, anchor});
            const Point whole{int(anchor.x), int(anchor.y)};
            const Vec2 fraction = anchor - whole.vec();
            const std::uint64_t key =
                std::uint64_t(gid) << 4 | unsigned(fraction.x * 2 + 1) << 2 | unsigned(fraction.y * 2 + 1);
            if (!use || key != lastKey) {
                auto known = uses.find(lastKey = key);
                use = &(known != uses.end() ? known : uses.emplace(key, useOf(gid, fraction)).first)->second;
            }
            checkPosition({anchor + state_.offset, anchor + state_.offset});
            if (use->sprite) {
                const Sprite sprite{use->sprite->at + whole, use->sprite->look};
                checkPosition(
                    {sprite.at.vec(), sprite.at.vec() + builder_.scene.art.looks[sprite.look].size.vec()});
                draw(*use->plane, sprite, at);
            }
            if (!use->colliders.empty())
                builder_.place(use->colliders, {whole.x * unitsPerPixel, whole.y * unitsPerPixel});
        } catch (const TileFault& fault) {
            failAt(layer_, at, fault.what());
        }
    });
}

} // namespace cellbake
