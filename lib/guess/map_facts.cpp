#include "guess/map_facts.hpp"

#include "core/name_words.hpp"
#include "scene/build_scene.hpp"
#include "scene/shapes.hpp"

#include <algorithm>

namespace cellbake {
namespace {

/// The tile on which the likeliest start stands. Only on an orthogonal map.
std::optional<Point> startTile(const tiled::Map& map) {
    std::optional<Point> start;
    int best = 0;
    tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) {
        for (const tiled::Object& object : layer.objects) {
            const int rank = std::max(startRank(object.name), startRank(object.className));
            if (rank <= best || map.orientation != GridShape::orthogonal || map.tileSize.area() <= 0)
                continue;
            best = rank;
            const double down = object.shape == tiled::Shape::tile ? -0.5 : 0.5;
            start = {int(std::floor((object.position.x + object.size.x / 2) / map.tileSize.width)),
                     int(std::floor((object.position.y + object.size.y * down) / map.tileSize.height))};
        }
    });
    return start;
}

class FactFinder {
public:
    explicit FactFinder(const tiled::Map& map)
        : map_(map), extent_(tileExtent(map)), start_(startTile(map)) {}

    std::vector<LayerFacts> find() && {
        addLayers(map_.layers, {});
        for (LayerFacts& layer : layers_)
            layer.hasOwnTilesets = layer.placed > 0;
        for (const auto& [tileset, users] : usersOf_)
            for (const std::size_t user : users)
                layers_[user].hasOwnTilesets &=
                    std::all_of(users.begin(), users.end(), [&](std::size_t other) {
                        return nameWords(layers_[other].name) == nameWords(layers_[user].name);
                    });
        return std::move(layers_);
    }

private:
    void addLayers(const std::vector<tiled::Layer>& layers, const LayerFacts& group) {
        for (const tiled::Layer& layer : layers) {
            LayerFacts facts{{layer.name, layer.className, layer.properties}, layer.kind, group.groups};
            facts.isHidden = group.isHidden || !layer.visible || layer.opacity <= 0;
            facts.isTranslucent = group.isTranslucent || layer.opacity < 1;
            facts.hasImage = layer.image.has_value();
            if (layer.kind == tiled::LayerKind::group) {
                facts.groups.push_back({layer.name, layer.className, layer.properties});
                addLayers(layer.layers, facts);
                continue;
            }
            for (const tiled::Object& object : layer.objects)
                facts.objects.push_back({{object.name, object.className, object.properties},
                                         object.id,
                                         object.shape,
                                         isOutlineShape(object)});
            addTiles(facts, layer);
            layers_.push_back(std::move(facts));
        }
    }

    void addTiles(LayerFacts& facts, const tiled::Layer& layer) {
        constexpr int farthestFloor = 3;
        const Rect inner = extent_.grown(-1);
        std::map<std::uint32_t, std::size_t> byGid, onRimByGid;
        std::size_t onRim = 0;
        for (const tiled::TileChunk& chunk : layer.chunks)
            for (const auto [index, gid] : chunk.tiles) {
                const Point at = chunk.positionOf(index);
                ++byGid[gid & tiled::idMask];
                ++facts.placed;
                if (!inner.contains(Rect::at(at, {1, 1}))) {
                    ++onRim;
                    ++onRimByGid[gid & tiled::idMask];
                }
                if (start_ && at.x == start_->x) {
                    facts.isUnderStart |= at.y == start_->y;
                    facts.isFloorOfStart |= at.y > start_->y && at.y <= start_->y + farthestFloor;
                }
            }
        const auto places = double(extent_.width()) * extent_.height();
        const double rim = places - (inner.empty() ? 0 : double(inner.width()) * inner.height());
        facts.fill = double(facts.placed) / std::max(places, 1.0);
        facts.rimFill = double(onRim) / std::max(rim, 1.0);
        for (const auto& [gid, count] : byGid) {
            const tiled::TileRef reference = map_.tilesets.resolve(gid);
            usersOf_[reference.tileset.get()].insert(layers_.size());
            const tiled::Tile* tile = reference.tileset ? reference.tileset->findTile(reference.id) : nullptr;
            const auto next = map_.tilesets.upper_bound(gid);
            facts.tiles.push_back(
                {tile ? Tags{"", tile->className, tile->properties} : Tags(), count,
                 tile && std::any_of(tile->colliders.begin(), tile->colliders.end(), isOutlineShape),
                 reference.tileset ? reference.tileset->name : "", reference.id, gid,
                 next == map_.tilesets.end() ? 0 : next->first, onRimByGid[gid]});
        }
    }

    const tiled::Map& map_;
    Rect extent_;
    std::optional<Point> start_;
    std::vector<LayerFacts> layers_;
    std::map<const tiled::Tileset*, std::set<std::size_t>> usersOf_;
};

} // namespace

MapFacts::MapFacts(const tiled::Map& map) : path(map.path), size(map.size), layers(FactFinder(map).find()) {}

} // namespace cellbake
