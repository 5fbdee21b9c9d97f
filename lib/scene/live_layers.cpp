// A --live-layer stays tiles. Each tile of its tilesets is worked out as if it were placed, and kept in a
// stock.
#include "scene/builder.hpp"

#include "core/text.hpp"
#include "scene/places.hpp"

#include <fmt/format.h>

#include <utility>

namespace cellbake {
namespace {

std::vector<Vec2> movedPoints(std::vector<Vec2> points, Vec2 by) {
    for (Vec2& point : points)
        point = rounded(point + by);
    return points;
}

} // namespace

Vec2 LayerBuilder::centreFromAnchor() const {
    return Box::around(projection_.footprint()).centre();
}

SceneLiveTile LayerBuilder::liveTileOf(std::uint32_t gid, const TileUse& use) {
    const Scene& scene = builder_.scene;
    const tiled::TileRef reference = map_.tilesets.resolve(gid);
    const Vec2 toCentre = (map_.position.vec() + centreFromAnchor()) * -1;
    SceneLiveTile made;
    LiveTile& tile = made.tile;
    static_cast<TileId&>(tile) = builder_.tilesets.identify(reference);
    if (const tiled::Tile* own = reference.tileset->findTile(reference.id)) {
        tile.className = own->className;
        tile.properties = ObjectIds().withReferences(own->properties);
    }
    if (!use.image.empty()) {
        tile.pivot = rounded(use.image.centre() + toCentre);
        tile.diagonalShift = (use.box.y - use.box.x) / 2;
    }
    if (use.sprite) {
        made.look = use.sprite->look;
        tile.high = use.target.step->tier.side == TierSide::high;
        // Centres lie on half pixels, so all that counts of the fraction is which way it was rounded.
        const Vec2 at = use.sprite->at.vec(), exact = use.image.min;
        tile.corner = at + toCentre + Vec2{exact.x < at.x ? -0.25 : 0.25, exact.y < at.y ? -0.25 : 0.25};
    }
    for (const auto& [group, contour] : use.colliders) {
        Outlines wall = scene.tileColliders[group].identity;
        wall.contours = {*contour};
        wall.layer = layer_.name;
        wall.switchIndex = noSwitch; // The layer's entry has it.
        for (Piece& piece : uncutPieces({wall}, scene.options.minEdge)) {
            piece.points = movedPoints(std::move(piece.points), toCentre);
            piece.before = piece.after = std::nullopt;
            (use.blocksGround ? tile.ofGround : tile.ofImage).colliders.push_back(std::move(piece));
        }
    }
    for (std::size_t i = 0; i < use.zones.size(); ++i) {
        std::vector<Zone>& zones = (i < use.groundZones ? tile.ofGround : tile.ofImage).zones;
        ZoneLabel label = scene.zones[use.zones[i].group].label;
        label.switchIndex = noSwitch;
        if (zones.empty() || label != zones.back())
            zones.push_back({std::move(label), {}});
        for (std::vector<Vec2>& ring = zones.back().rings.emplace_back();
             const Fixed point : use.zones[i].contour->points)
            ring.push_back(rounded(point.pixels() + toCentre));
    }
    const Box near = Box::of(Rect().grown(limits::liveTileReach - 1));
    Box reach = tile.shapeBounds();
    reach.add(tile.pivot);
    if (made.look)
        reach.add(Box{tile.corner, tile.corner + scene.art.looks[*made.look].size.vec()});
    if (!near.contains(reach.min) || !near.contains(reach.max) || !near.contains({tile.diagonalShift, 0}))
        layer_.origin.fail(fmt::format(
            "layer \"{}\": tile {} of tileset \"{}\" reaches past the limit of {} px from its place "
            "for a live layer; make it smaller, or the layer's offset",
            layer_.name, tile.id, tile.tileset, limits::liveTileReach));
    return made;
}

std::set<std::uint32_t> LayerBuilder::gidsInStock() {
    std::set<std::uint32_t> gids;
    std::uint32_t last = 0;
    for (const tiled::TileChunk& chunk : layer_.chunks)
        for (const auto [index, gid] : chunk.tiles)
            if (std::exchange(last, gid) != gid)
                gids.insert(gid);
    std::set<const tiled::Tileset*> shown;
    for (const std::uint32_t gid : gids)
        shown.insert(map_.tilesets.resolve(gid).tileset.get());
    for (const auto& [firstGid, tileset] : map_.tilesets)
        if (shown.empty() || shown.contains(tileset.get()))
            for (const int id : builder_.looks.tileIdsOf(*tileset, limits::liveTiles + 1))
                if (map_.tilesets.resolve(firstGid + id).tileset == tileset)
                    gids.insert(firstGid + id);
    if (std::ssize(gids) > limits::liveTiles)
        layer_.origin.fail(
            fmt::format("layer \"{}\": its tilesets have more than the limit of {} tiles for a live "
                        "layer; move the tiles that need not change to another layer",
                        layer_.name, limits::liveTiles));
    return gids;
}

void LayerBuilder::addLiveTiles() {
    Scene& scene = builder_.scene;
    const std::optional<Place> first = firstPlaceOf(map_, scene.layout.grid.value());
    if (!first)
        layer_.origin.fail(
            fmt::format("layer \"{}\" cannot be live, since its map does not lie on the grid of the "
                        "world's first map; move it by whole tiles, or bake it by itself",
                        layer_.name));
    // Before the stock is made, so that a fault in a placed tile is reported with its place.
    const bool hasKeys = sortsTiles() || builder_.hasSprites;
    placeTiles([&](Point at, const TileUse& use) {
        if (use.sprite && hasKeys)
            use.target.step->places.push_back(*first + Place{at.x, at.y});
    });

    std::vector<SceneLiveTile> stock;
    std::unordered_map<std::uint32_t, TileNumber> numbers;
    for (const std::uint32_t gid : gidsInStock())
        try {
            stock.push_back(liveTileOf(gid, useOf(gid, {})));
            numbers[gid] = TileNumber(stock.size());
        } catch (const TileFault& fault) {
            builder_.notes.add(
                fmt::format("layer \"{}\": a game cannot place tile {}: {}", layer_.name, gid, fault.what()));
        }

    std::map<Cell, LiveChunk>& chunks = scene.liveChunks.emplace_back();
    std::pair<const Cell, LiveChunk>* last = nullptr;
    for (const tiled::TileChunk& chunk : layer_.chunks)
        for (const auto [index, gid] : chunk.tiles) {
            const Place place = *first + Place{chunk.positionOf(index).x, chunk.positionOf(index).y};
            if (!last || last->first != LiveChunk::holding(place))
                last = &*chunks.try_emplace(LiveChunk::holding(place)).first;
            last->second.numbers[LiveChunk::indexOf(place)] = numbers.at(gid);
        }

    const auto alike = std::ranges::find(scene.stocks, stock);
    LiveLayerEntry& entry = scene.layout.liveLayers.emplace_back();
    entry.layer = layerIndex_;
    entry.stock = int(alike - scene.stocks.begin());
    if (alike == scene.stocks.end())
        scene.stocks.push_back(std::move(stock));
    if (!map_.infinite)
        entry.places = Rect::at({first->column, first->row}, map_.size);
    entry.drawsLeftward = map_.drawsLeftward;
    entry.drawsUpward = map_.drawsUpward;
    if (sortsTiles() && state_.isDrawn())
        entry.foot = rounded(footOfSortedTiles() - map_.position.y - centreFromAnchor().y);
    entry.switchIndex = state_.switchIndex;
    for (const Target& used : targets_)
        if (used.step)
            used.step->liveLayer = int(scene.liveChunks.size()) - 1;
}

void finishLiveLayers(SceneBuilder& builder) {
    Scene& scene = builder.scene;
    std::set<int> layers;
    for (const MapSteps& map : builder.maps)
        for (const DrawStep& step : map.steps) {
            if (step.liveLayer < 0)
                continue;
            const int plane = builder.planes.indexOf(step.plane);
            LiveLayerEntry& entry = scene.layout.liveLayers[step.liveLayer];
            entry.planes.at(step.tier.side == TierSide::high) = plane;
            layers.insert(entry.layer);
            for (std::size_t i = 0; i < step.places.size(); ++i)
                if (const DrawKey* key = step.kind == DrawStep::Kind::plane
                                             ? scene.coverKey(plane, std::uint32_t(step.begin + i))
                                             : &scene.sortedTiles[step.begin + i].key)
                    scene.liveChunks[step.liveLayer]
                        .at(LiveChunk::holding(step.places[i]))
                        .keys[LiveChunk::indexOf(step.places[i])] = *key;
        }
    std::erase_if(scene.sortedTiles, [&](const SceneTile& tile) { return layers.contains(tile.layer); });
    for (std::size_t plane = 0; plane < scene.planes.size(); ++plane)
        if (scene.layout.planes[plane].isLive) {
            scene.planes[plane] = {};
            scene.covers[plane] = {};
        }
}

} // namespace cellbake
