// What the code for each kind of layer works with while one map is added to a scene.
#pragma once

#include "scene/build_scene.hpp"
#include "scene/looks.hpp"
#include "scene/object_ids.hpp"
#include "scene/outline_budget.hpp"
#include "scene/plane_stack.hpp"
#include "scene/projection.hpp"

namespace cellbake {

/// A collision shape that many tiles share, and the group that it merges in.
struct SharedCollider {
    std::size_t group;
    const Contour* contour;
};

struct SceneBuilder {
    Scene& scene;
    LookMaker looks;
    Workers& workers;
    Notes& notes;
    const SpriteObserver& observer;
    OutlineBudget budget;
    PlaneStack planes{};
    std::unordered_map<Hash, std::size_t> colliderGroups{};
    std::map<double, int> spritesAtY{};

    std::vector<SharedCollider> shareColliders(std::vector<Outlines> shapes);
    void place(const std::vector<SharedCollider>& colliders, Fixed shift);
};

/// One layer on its way into the scene.
class LayerBuilder {
public:
    LayerBuilder(SceneBuilder& builder, const tiled::Map& map, const LeafLayer& leaf)
        : builder_(builder), map_(map), layer_(leaf.layer), state_(leaf.state), projection_(map) {}

    void addTiles();
    void addImage();
    /// `byLayer`: the options name the object layers whose shapes block, so having a name does not count.
    void addObjects(ObjectIds& ids, bool byLayer);

private:
    /// What one gid draws and blocks with, from the whole-pixel part of its anchor.
    struct TileUse {
        std::optional<Sprite> sprite;
        Sprites* plane = nullptr;
        std::vector<SharedCollider> colliders;
    };

    TileUse useOf(std::uint32_t gid, Vec2 anchorFraction);
    void addEntity(const tiled::Object& object, int id, Properties properties);
    void addTileObject(SceneEntity& added, const tiled::Object& object);

    bool isFlat() const { return state_.parallax == Vec2{1, 1} && layer_.blend == BlendMode::normal; }
    bool isHexagonal() const { return map_.orientation == tiled::Orientation::hexagonal; }
    Plane ownPlane(bool high) const;
    Sprites& plane(bool high);

    void draw(Sprites& sprites, const Sprite& sprite, Point tile = {},
              const tiled::Object* object = nullptr) {
        builder_.looks.countDrawn(sprite);
        sprites.push_back(sprite);
        if (builder_.observer)
            builder_.observer(layer_, tile, object, sprite);
    }

    SceneBuilder& builder_;
    const tiled::Map& map_;
    const tiled::Layer& layer_;
    const LayerState& state_;
    Projection projection_;
    std::array<Sprites*, 2> planes_{};
};

} // namespace cellbake
