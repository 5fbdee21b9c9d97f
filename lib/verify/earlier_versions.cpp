// A bake is true to its map as long as all that it holds is, though a later version would add to it.
#include "verify/checks.hpp"

#include "compare/contents.hpp"

namespace cellbake {
namespace {

/// Before there were tiers, every sprite was sorted among the actors. That can give Tiled's picture only if
/// no plane lies over a sprite, and no sprite slides, blends or is high.
bool needsTiers(const Scene& scene) {
    const Layout& layout = scene.layout;
    const auto needsIts = [&](int index) {
        if (index == noTier)
            return false;
        const Tier& tier = layout.tiers[index];
        const auto maySlideOver = [](const Plane& plane) {
            return !plane.high && (plane.repeating || plane.parallax != Vec2{1, 1});
        };
        return tier.side != TierSide::down || tier.hasParallax() || tier.blend != BlendMode::normal ||
               std::any_of(layout.planes.begin() + tier.planesUnder, layout.planes.end(), maySlideOver);
    };
    return std::ranges::any_of(scene.covers, [](const auto& covers) { return !covers.empty(); }) ||
           std::ranges::any_of(scene.sortedTiles,
                               [&](const SceneTile& tile) { return needsIts(tile.key.tier); }) ||
           std::ranges::any_of(scene.entities, [&](const SceneEntity& one) {
               return one.entity.sprite && !one.entity.hidden && needsIts(one.entity.sprite->tier);
           });
}

/// Gives each sprite of the scene the key that it has in the bake.
void takeBakedOrder(Scene& scene, const compare::Contents& baked) {
    scene.layout.tiers.clear();
    for (EntityEntry& entry : scene.layout.entities)
        entry.hasParallax = false;
    for (SceneEntity& added : scene.entities) {
        Entity& entity = added.entity;
        if (entity.text)
            entity.text = {entity.text->content, entity.text->style};
        if (!entity.sprite)
            continue;
        entity.sprite->tier = noTier;
        if (const auto found = baked.entities.find(entity.id); found != baked.entities.end())
            if (const auto& sprite = found->second.thing->sprite)
                entity.sprite = {sprite->sortY, sprite->order, {}};
    }
    std::multimap<std::pair<std::string, Rect>, DrawKey> keys;
    for (const auto& [key, found] : baked.tiles)
        keys.emplace(std::pair(found.thing->layer, compare::boundsOf(found.thing->sprite)),
                     found.thing->sprite.key());
    for (SceneTile& tile : scene.sortedTiles) {
        const std::pair place(scene.layout.layers[tile.layer].name, scene.art.rectOf(tile.sprite));
        if (const auto found = keys.lower_bound(place); found != keys.end() && found->first == place)
            tile.key = keys.extract(found).mapped();
        else
            tile.key = {noTier, tile.key.sortY,
                        -1 - tile.key.order}; // It is new, so no baked tile may have its key.
    }
}

void leaveOutTileIds(Scene& scene) {
    scene.layout.tilesets.clear();
    scene.layout.maps.clear();
    std::erase_if(scene.zones, [](const ZoneAreas& zone) { return zone.label.tile.has_value(); });
    std::ranges::fill(scene.tileIds, std::nullopt);
    for (SceneEntity& added : scene.entities)
        added.entity.tile.reset();
}

} // namespace

std::vector<Sprite> shownSprites(const Scene& scene) {
    std::multimap<std::pair<bool, DrawKey>, Sprite> byKey;
    const auto add = [&](const DrawKey& key, const Sprite& sprite) {
        byKey.emplace(std::pair(key.tier == noTier, key), sprite);
    };
    for (const SceneEntity& one : scene.entities)
        if (one.sprite && one.entity.sprite && !one.entity.hidden)
            add(one.entity.sprite->key(), *one.sprite);
    for (const SceneTile& tile : scene.sortedTiles)
        add(tile.key, tile.sprite);
    std::vector<Sprite> sprites;
    sprites.reserve(byKey.size());
    for (const auto& [key, sprite] : byKey)
        sprites.push_back(sprite);
    return sprites;
}

std::vector<Sprite> leaveOutWhatIsNew(Scene& scene, const Folder& folder) {
    // The grid came with the first release that has any of these.
    if (folder.manifest.layout.grid)
        return {};
    scene.layout.grid.reset();
    leaveOutTileIds(scene);
    if (needsTiers(scene))
        return {};
    std::vector<Sprite> tiledOrder = shownSprites(scene);
    takeBakedOrder(scene, folder.contents());
    return tiledOrder;
}

} // namespace cellbake
