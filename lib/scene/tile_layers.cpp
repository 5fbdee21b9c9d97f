#include "scene/builder.hpp"

#include "core/text.hpp"
#include "format/tile_choice.hpp"
#include "scene/shapes.hpp"
#include "tiled/tile_data.hpp"

namespace cellbake {
namespace {

template <class Visit>
void forEachInDrawOrder(const tiled::Layer& layer, const Projection& projection, const Visit& visit) {
    if (layer.chunks.size() == 1 && projection.drawsInStoredOrder()) {
        for (const auto [index, gid] : layer.chunks[0].tiles)
            visit(layer.chunks[0].positionOf(index), gid);
        return;
    }
    struct Keyed {
        std::pair<std::int64_t, std::int64_t> key;
        Point at;
        std::uint32_t gid;
    };
    std::vector<Keyed> tiles;
    for (const tiled::TileChunk& chunk : layer.chunks)
        for (const auto [index, gid] : chunk.tiles)
            tiles.push_back({projection.drawKey(chunk.positionOf(index)), chunk.positionOf(index), gid});
    std::stable_sort(tiles.begin(), tiles.end(),
                     [](const Keyed& a, const Keyed& b) { return a.key < b.key; });
    for (const Keyed& tile : tiles)
        visit(tile.at, tile.gid);
}

[[noreturn]] void failAt(const tiled::Layer& layer, Point tile, const std::string& message) {
    const auto chunk =
        std::find_if(layer.chunks.begin(), layer.chunks.end(), [&](const tiled::TileChunk& candidate) {
            return candidate.area.contains(Rect::at(tile, {1, 1}));
        });
    const Point inside = tile - chunk->area.corner();
    tiled::failAtTile(*chunk, std::size_t(inside.y) * chunk->area.width() + inside.x, message);
}

} // namespace

LayerBuilder::TileUse LayerBuilder::useOf(std::uint32_t gid, Vec2 anchorFraction) {
    const BakeOptions& options = builder_.scene.options;
    const tiled::TileRef reference = map_.tilesets.resolve(gid);
    // A tile that is not drawn only marks a wall or a zone, so its tileset may be missing.
    const bool isBareMarker = !state_.isDrawn() && reference.tileset && reference.tileset->missing &&
                              (state_.isCollisionLayer || state_.makesZones || reference.tileset->isBuiltIn);
    const tiled::Tile* tile = isBareMarker ? nullptr : tilesetOf(reference).findTile(reference.id);
    const bool hasShapes = tile && std::any_of(tile->colliders.begin(), tile->colliders.end(), isTileShape);
    const Vec2 anchor = state_.offset + anchorFraction;
    // A tile's references to objects become 0, since they cannot mean objects of this map.
    const Meaning meaning =
        tile ? meaningOf(options, tile->className, ObjectIds().withReferences(tile->properties)) : Meaning();
    const auto ground = [&] {
        std::vector<Vec2> corners = projection_.footprint();
        std::transform(corners.begin(), corners.end(), corners.begin(), Affine::shift(anchor));
        checkPosition(Box::around(corners));
        return untangled(corners, true);
    };

    TileUse use;
    std::vector<TileShape> shapes;
    if (state_.isDrawn() || hasShapes) {
        const Size size = builder_.looks.imageSize(reference);
        const Vec2 box = (reference.tileset->rendersAtGridSize ? map_.tileSize : size).vec();
        const TilePlacement placement{reference, box, Affine::shift(anchor - Vec2{0, box.y}), isHexagonal()};
        use.image = placement.imageToWorld(size).bounds(size.vec());
        use.box = box;
        shapes = collisionShapes(placement, size, builder_.budget);
        use.sprite = state_.isDrawn() ? builder_.looks.tileSprite(placement, state_) : std::nullopt;
        const bool isHigh = state_.high || (tile && isMarkedHigh(options, tile->className, tile->properties));
        if (use.sprite)
            use.target = sortsTiles() ? target(DrawStep::Kind::sortedTiles, false, state_.opacity)
                                      : target(DrawStep::Kind::plane, isHigh, state_.opacity);
    }
    if (use.sprite && sortsTiles()) {
        use.id = std::uint32_t(builder_.scene.tileIds.size());
        builder_.scene.tileIds.push_back(builder_.tilesets.identify(reference));
        builder_.hasSprites = true;
    }
    if (state_.makesZones || !meaning.empty())
        use.zones = shareZone(ground(), meaning);
    // This zone says only which tile is there, by which a game finds its frames.
    if (use.sprite && builder_.tilesets.addFrames(reference))
        std::ranges::copy(shareZone(ground(), {}, 0, {}, builder_.tilesets.identify(reference)),
                          std::back_inserter(use.zones));
    use.groundZones = use.zones.size();
    std::vector<Outlines> walls = sortShapes(std::move(shapes), meaning, 0, false, use.zones);
    const bool isNotSolid = freesTiles(options.notSolids, layer_.name, reference.tileset->name) ||
                            (tile && isSolid(options.notSolids, "", tile->className, tile->properties));
    if (isNotSolid)
        walls.clear();
    use.blocksGround =
        walls.empty() && !isNotSolid && !state_.makesZones &&
        (state_.isCollisionLayer ||
         isChosenTile(options.solidTiles, layer_.name, reference.tileset->name, reference.id) ||
         (tile && (hasTrueProperty(options.collisionProperties, tile->properties) ||
                   isSolid(options.solids, "", tile->className, tile->properties))));
    if (use.blocksGround)
        walls.push_back({0, {}, {}, ground()});
    use.colliders = shareColliders(std::move(walls), meaning);
    return use;
}

double LayerBuilder::footOfSortedTiles() {
    // A layer that is raised over an earlier one stacks blocks on the same ground.
    double& ground = builder_.groundOffsets.try_emplace(state_.offset.x, state_.offset.y).first->second;
    ground = std::max(ground, state_.offset.y);
    return ground + projection_.foot();
}

void LayerBuilder::addSortedTile(const TileUse& use, const Sprite& sprite, double foot) {
    builder_.looks.countDrawn(sprite);
    SceneTile& tile = builder_.scene.sortedTiles.emplace_back(
        SceneTile{sprite, {.sortY = rounded(foot)}, layerIndex_, state_.switchIndex, use.id});
    ++use.target.step->end;
    if (map_.orientation == GridShape::orthogonal &&
        builder_.scene.art.looks[sprite.look].size == map_.tileSize)
        builder_.maps.back().parts.push_back({&tile, !use.colliders.empty()});
}

void LayerBuilder::addTiles() {
    isLive() ? addLiveTiles() : placeTiles({});
}

void LayerBuilder::placeTiles(const std::function<void(Point, const TileUse&)>& visitLive) {
    // Too many cells would also be noticed later, but only after every sprite had taken memory.
    std::size_t count = 0;
    for (const tiled::TileChunk& chunk : layer_.chunks)
        count += chunk.tiles.size();
    const double ground = double(map_.tileSize.area()) / (map_.orientation == GridShape::orthogonal ? 1 : 2);
    if (state_.isDrawn())
        checkCellCount(
            std::int64_t(double(count) * std::min(1.0, ground / double(builder_.scene.options.cell.area()))));
    const double foot = sortsTiles() && state_.isDrawn() ? footOfSortedTiles() : 0;
    std::unordered_map<std::uint64_t, TileUse> uses;
    // The last use for each remainder of a gid, which is far quicker to ask than the map.
    std::array<std::pair<std::uint64_t, const TileUse*>, 1024> recent{};
    forEachInDrawOrder(layer_, projection_, [&](Point at, std::uint32_t gid) {
        try {
            const Vec2 anchor = projection_.anchor(at);
            checkPosition({anchor, anchor});
            const Point whole{int(anchor.x), int(anchor.y)};
            const Vec2 fraction = anchor - whole.vec();
            // On each axis the fraction is -0.5, 0 or 0.5, which takes two bits.
            const std::uint64_t key =
                std::uint64_t(gid) << 4 | unsigned(fraction.x * 2 + 1) << 2 | unsigned(fraction.y * 2 + 1);
            auto& [lastKey, use] = recent[gid % recent.size()];
            if (!use || key != lastKey) {
                auto known = uses.find(lastKey = key);
                use = &(known != uses.end() ? known : uses.emplace(key, useOf(gid, fraction)).first)->second;
            }
            checkPosition({anchor + state_.offset, anchor + state_.offset});
            if (use->sprite) {
                const Sprite sprite{use->sprite->at + whole, use->sprite->look};
                checkPosition(
                    {sprite.at.vec(), sprite.at.vec() + builder_.scene.art.looks[sprite.look].size.vec()});
                if (!sortsTiles())
                    draw(use->target, sprite, at);
                else
                    addSortedTile(*use, sprite, anchor.y + foot);
            }
            if (visitLive)
                return visitLive(at, *use);
            const Fixed shift{whole.x * unitsPerPixel, whole.y * unitsPerPixel};
            if (!use->colliders.empty())
                placeColliders(use->colliders, shift);
            if (!use->zones.empty())
                placeZones(use->zones, shift);
        } catch (const TileFault& fault) {
            failAt(layer_, at, fault.what());
        }
    });
}

} // namespace cellbake
