// What the code for each kind of layer works with while one map is added to a scene.
#pragma once

#include "scene/build_scene.hpp"
#include "scene/draw_order.hpp"
#include "scene/looks.hpp"
#include "scene/object_ids.hpp"
#include "scene/outline_budget.hpp"
#include "scene/projection.hpp"
#include "scene/shapes.hpp"
#include "scene/tileset_list.hpp"

namespace cellbake {

/// A shape that many tiles share, with the index of the group of colliders or of the zone that it joins.
struct SharedShape {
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
    TilesetList tilesets{scene, looks, budget};
    PlaneOrder planes{};
    std::unordered_map<Hash, std::size_t> colliderGroups{};
    std::unordered_map<Hash, std::size_t> zoneGroups{};
    std::deque<MapSteps> maps{};
    /// For the sort layers of this map so far: by their offset along x, the lowest offset along y.
    std::map<double, double> groundOffsets{};
    bool hasSprites = false; ///< Whether a tile object or a sorted tile has come yet.

    const Contour* keep(Contour contour) {
        return scene.colliderShapes.emplace_back(std::make_unique<Contour>(std::move(contour))).get();
    }
};

/// One layer on its way into the scene.
class LayerBuilder {
public:
    LayerBuilder(SceneBuilder& builder, const tiled::Map& map, const LeafLayer& leaf, ObjectIds& ids)
        : builder_(builder), map_(map), layer_(leaf.layer), state_(leaf.state), layerIndex_(leaf.index),
          ids_(ids), meaning_{state_.meaning.className, ids.withReferences(state_.meaning.properties)},
          projection_(map) {}

    void addTiles();
    void addImage();
    /// With `byLayer`, --collision-layer decides which shapes block. Without it, the unnamed shapes do.
    void addObjects(bool byLayer);

private:
    struct Target {
        DrawStep* step = nullptr;
        Sprites* plane = nullptr; ///< Only for a step that draws into one.
    };

    /// What one gid draws and blocks with. Positions are relative to the whole-pixel part of the tile's
    /// anchor, so that all tiles of that gid can share them.
    struct TileUse {
        std::optional<Sprite> sprite;
        Target target;
        std::uint32_t id = 0; ///< Of a sorted tile, in the scene's `tileIds`.
        std::vector<SharedShape> colliders, zones;
        // For a live layer, which flips the tile's image and what is drawn on that, but not its ground.
        Box image;
        Vec2 box;
        std::size_t groundZones = 0; ///< They come first.
        bool blocksGround = false;
    };

    TileUse useOf(std::uint32_t gid, Vec2 anchorFraction);
    /// In draw order. The walls and zones of a live layer are not placed; `visitLive` gets each of its tiles.
    void placeTiles(const std::function<void(Point, const TileUse&)>& visitLive);
    void addLiveTiles();
    /// The placed ones, and all others of their tilesets; for an empty layer, of all the map's.
    std::set<std::uint32_t> gidsInStock();
    SceneLiveTile liveTileOf(std::uint32_t gid, const TileUse& use);
    Vec2 centreFromAnchor() const;
    /// How far from its anchor a sorted tile's foot is.
    double footOfSortedTiles();
    void addSortedTile(const TileUse& use, const Sprite& sprite, double foot);
    /// Its own, else that of its layer or group.
    const std::string& classOf(const tiled::Object& object) const {
        return object.className.empty() ? meaning_.className : object.className;
    }
    bool isWall(const tiled::Object& object, bool byLayer) const;
    void addEntity(const tiled::Object& object, int id, Properties properties);
    void addTileObject(SceneEntity& added, const tiled::Object& object);

    /// Adds to a shape's own class and properties those of its `tile` and of this layer.
    Outlines asWall(Outlines shape, const Meaning& tile) const;
    std::vector<SharedShape> shareColliders(std::vector<Outlines> shapes, const Meaning& tile);
    void placeColliders(const std::vector<SharedShape>& colliders, Fixed shift);
    /// `own` is what the zone's tile or object says. Only closed contours count.
    std::vector<SharedShape> shareZone(std::vector<Contour> contours, const Meaning& own, int id = 0,
                                       const std::string& name = {}, const std::optional<TileId>& tile = {});
    /// Adds to `zones` the shapes that say what a merged wall cannot, and gives those that block.
    /// `staysWhole`: these will not be merged, and so can keep their names themselves.
    std::vector<Outlines> sortShapes(std::vector<TileShape> shapes, const Meaning& tile, int id,
                                     bool staysWhole, std::vector<SharedShape>& zones);
    /// A piece has no name of its own, so a shape's name becomes its property `name`.
    Properties withName(const Properties& properties, const std::string& name) const;
    void placeZones(const std::vector<SharedShape>& zones, Fixed shift);

    bool isFlat() const { return !hasParallax() && layer_.blend == BlendMode::normal; }
    bool isHexagonal() const { return map_.orientation == GridShape::hexagonal; }
    bool isLive() const { return state_.isLive && layer_.kind == tiled::LayerKind::tiles; }
    bool sortsTiles() const { return state_.sorting == Sorting::always && !hasParallax(); }
    bool hasParallax() const { return state_.parallax != Vec2{1, 1}; }
    /// `opacity` is that of what will be drawn, which in add mode is part of the plane or tier.
    Tier tier(bool high, double opacity) const;
    Plane ownPlane(bool high, double opacity) const;
    Sprites& nextPlane(bool high, double opacity);

    Target addStep(DrawStep::Kind kind, const Tier& tier, Sprites* plane);
    /// Where this layer's next sprite of a side goes.
    Target target(DrawStep::Kind kind, bool high, double opacity);

    void draw(Target target, const Sprite& sprite, Point tile = {}, const tiled::Object* object = nullptr) {
        builder_.looks.countDrawn(sprite);
        target.plane->push_back(sprite);
        ++target.step->end;
        if (builder_.observer)
            builder_.observer(layer_, tile, object, sprite);
    }

    SceneBuilder& builder_;
    const tiled::Map& map_;
    const tiled::Layer& layer_;
    const LayerState& state_;
    int layerIndex_;
    ObjectIds& ids_;
    Meaning meaning_; ///< The layer's, with its references to objects resolved.
    Projection projection_;
    std::array<Target, 2> targets_{}; ///< Those last used under and over the player.
};

/// Once the draw order is settled, moves the sprites of live layers out of the planes and the sorted tiles.
void finishLiveLayers(SceneBuilder& builder);

} // namespace cellbake
