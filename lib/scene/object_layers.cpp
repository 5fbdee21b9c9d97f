#include "scene/builder.hpp"

#include "core/text.hpp"
#include "geometry/curves.hpp"
#include "geometry/cut.hpp"
#include "scene/shapes.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace {

using tiled::Shape;

/// In the order of the enum.
constexpr std::array<const char*, 8> shapeNames{"rectangle", "ellipse", "capsule", "polygon",
                                                "polyline",  "point",   "text",    "tile"};

/// Sets the box from `extent`, and keeps `points` when they say more than the box does.
void setGeometry(Entity& entity, const std::vector<Vec2>& extent, std::vector<Vec2> points, bool isBoxShape) {
    const Box box = Box::around(extent);
    checkPosition(box);
    entity.box = {rounded(box.min), rounded(box.max)};
    for (Vec2& point : points)
        point = rounded(point);
    const auto [min, max] = entity.box;
    if (!isBoxShape || points != std::vector<Vec2>{min, {max.x, min.y}, max, {min.x, max.y}})
        entity.points = std::move(points);
}

std::vector<Vec2> cornersOf(Vec2 size, const Affine& transform) {
    std::vector<Vec2> corners = rectanglePoints(size);
    std::transform(corners.begin(), corners.end(), corners.begin(), transform);
    return corners;
}

void setShape(Entity& entity, const tiled::Object& object, const Affine& projection, OutlineBudget& budget) {
    const bool hasPoints = object.shape == Shape::polygon || object.shape == Shape::polyline;
    // Of text, only the position is projected.
    const Affine transform = object.shape == Shape::text
                                 ? Affine::shift(projection(object.position)) * Affine::turn(object.rotation)
                                 : shapeToScreen(object, projection);
    const std::vector<Vec2> corners =
        cornersOf(object.shape == Shape::point || hasPoints ? Vec2{} : object.size, transform);
    const bool hasOutline = hasPoints ? !object.points.empty() : isOutlineShape(object);
    const std::vector<Vec2> extent = hasOutline ? shapePoints(object, transform, budget) : corners;
    setGeometry(entity, extent, hasPoints && hasOutline ? extent : corners, !(hasPoints && hasOutline));
    if (object.shape == Shape::text)
        entity.text = EntityText{object.text, object.textStyle};
}

} // namespace

void LayerBuilder::addTileObject(SceneEntity& added, const tiled::Object& object) {
    Entity& entity = added.entity;
    const tiled::Tileset& tileset = tilesetOf(object.tile);
    const tiled::Tile* tile = tileset.findTile(object.tile.id);
    entity.tile = builder_.tilesets.identify(object.tile);
    if (!state_.skipped)
        builder_.tilesets.addFrames(object.tile);
    const bool needsImage = !state_.skipped || object.size.x == 0 || object.size.y == 0 ||
                            tileset.tileOffset != Point{} || (tile && !tile->colliders.empty());
    const Size imageSize = needsImage ? builder_.looks.imageSize(object.tile) : Size{1, 1};
    const Vec2 box{object.size.x != 0 ? object.size.x : imageSize.width,
                   object.size.y != 0 ? object.size.y : imageSize.height};
    const Vec2 alignment =
        tileset.objectAlignment.value_or(Vec2{map_.orientation == GridShape::isometric ? 0.5 : 0, 1});
    const Vec2 anchor = state_.offset + projection_.objectsToScreen()(object.position);
    const TilePlacement placement{object.tile, box,
                                  Affine::shift(anchor) * Affine::turn(object.rotation) *
                                      Affine::shift({-alignment.x * box.x, -alignment.y * box.y}),
                                  isHexagonal()};
    const Vec2 offset{tileset.tileOffset.x * box.x / imageSize.width,
                      tileset.tileOffset.y * box.y / imageSize.height};
    const std::vector<Vec2> corners = cornersOf(box, placement.boxToWorld * Affine::shift(offset));
    setGeometry(entity, corners, corners, true);

    LayerState state = state_;
    state.opacity *= object.opacity;
    state.visible &= object.visible;
    const BakeOptions& options = builder_.scene.options;
    const Meaning meaning = meaningOf(options, object.className, entity.properties);
    std::vector<SharedShape> zones;
    if (state.makesZones)
        zones = shareZone(untangled(corners, true), meaning, entity.id, object.name);
    std::vector<Outlines> shapes = sortShapes(collisionShapes(placement, imageSize, builder_.budget), meaning,
                                              entity.id, !state.bakesObjects, zones);
    if (shapes.empty() && !state.makesZones &&
        (isSolid(options.solids, object.name, object.className, object.properties) ||
         isNamed(options.solids, layer_.name)))
        shapes.push_back({0, {}, {}, untangled(corners, true)});
    const bool isNotSolid = isSolid(options.notSolids, object.name, object.className, object.properties) ||
                            isNamed(options.notSolids, layer_.name);
    if (isNotSolid)
        shapes.clear();
    placeZones(zones, {});
    const bool isHigh = state.high || isMarkedHigh(options, object.className, object.properties) ||
                        (tile && isMarkedHigh(options, tile->className, {}));
    if (state.bakesObjects) {
        if (shapes.empty() && !state.makesZones && !isNotSolid &&
            hasTrueProperty(options.collisionProperties, object.properties))
            shapes.push_back({0, {}, {}, untangled(corners, true)});
        placeColliders(shareColliders(std::move(shapes), meaning), {});
        if (const auto sprite = state.isDrawn() ? builder_.looks.tileSprite(placement, state) : std::nullopt)
            draw(target(DrawStep::Kind::plane, isHigh, state.opacity), *sprite, {}, &object);
        return;
    }
    for (Outlines& shape : shapes) {
        shape = asWall(std::move(shape), meaning);
        shape.switchIndex = noSwitch; // They come and go with the entity.
    }
    entity.colliders = uncutPieces(shapes, options.minEdge);
    if (!state.skipped && (added.sprite = builder_.looks.entitySprite(placement, anchor, state))) {
        checkPosition({anchor, anchor});
        builder_.hasSprites = true;
        entity.sprite = EntitySprite{rounded(anchor.y), 0, {}};
        target(DrawStep::Kind::objects, isHigh && state.sorting != Sorting::always, state.opacity)
            .step->entities.push_back(builder_.scene.entities.size());
    }
}

void LayerBuilder::addEntity(const tiled::Object& object, int id, Properties properties) {
    SceneEntity added;
    Entity& entity = added.entity;
    entity.id = id;
    entity.shape = shapeNames.at(std::size_t(object.shape));
    entity.name = !object.name.empty()        ? object.name
                  : !object.className.empty() ? object.className
                                              : entity.shape;
    entity.className = object.className;
    entity.layer = layer_.name;
    entity.rotation = rounded(object.rotation);
    entity.hidden = !state_.visible || !object.visible;
    entity.properties = std::move(properties);
    entity.switchIndex = state_.switchIndex;
    if (object.shape == Shape::tile)
        addTileObject(added, object);
    else
        setShape(entity, object, Affine::shift(state_.offset) * projection_.objectsToScreen(),
                 builder_.budget);
    if (entity.text && !state_.skipped) {
        entity.text->opacity = rounded(state_.opacity * object.opacity);
        const bool isHigh =
            state_.high || isMarkedHigh(builder_.scene.options, object.className, object.properties);
        target(DrawStep::Kind::objects, isHigh, state_.opacity)
            .step->texts.push_back(builder_.scene.entities.size());
    }
    builder_.budget.addCopies(entity);
    builder_.scene.entities.push_back(std::move(added));
}

bool LayerBuilder::isWall(const tiled::Object& object, bool byLayer) const {
    if (state_.makesZones || !isOutlineShape(object) ||
        isSolid(builder_.scene.options.notSolids, object.name, object.className, object.properties))
        return false;
    if (isSolid(builder_.scene.options.solids, object.name, object.className, object.properties))
        return true;
    if (!(byLayer ? state_.isCollisionLayer : object.name.empty() && !state_.makesEntities))
        return false;
    // A line that something refers to is a track or a path, as if it had a name.
    if (!byLayer && object.shape == Shape::polyline && ids_.isReferredTo(object))
        return false;
    const auto& classes = builder_.scene.options.collisionClasses;
    // On a --collision-layer only the shape's own class counts, and not the layer's.
    const std::string& className = state_.isCollisionLayer ? object.className : classOf(object);
    return !classes || !object.name.empty() || className.empty() || isNamed(*classes, className);
}

void LayerBuilder::addObjects(bool byLayer) {
    const Affine projection = Affine::shift(state_.offset) * projection_.objectsToScreen();
    std::vector<std::pair<const tiled::Object*, int>> objects;
    objects.reserve(layer_.objects.size());
    for (const tiled::Object& object : layer_.objects)
        objects.emplace_back(&object, ids_.assign(object));
    if (state_.bakesObjects && layer_.sortsObjectsByY)
        std::stable_sort(objects.begin(), objects.end(), [&](const auto& a, const auto& b) {
            return projection(a.first->position).y < projection(b.first->position).y;
        });
    const auto blaming = [&](const tiled::Object& object, auto step) {
        try {
            step();
        } catch (const TileFault& fault) {
            object.origin.fail(
                fmt::format("layer \"{}\": object {}: {}", layer_.name, object.id, fault.what()));
        }
    };
    // False for a shape that has no area.
    const auto addZone = [&](const tiled::Object& object, int id) {
        std::vector<SharedShape> areas;
        blaming(object, [&] {
            areas = shareZone(outlinesOf(object, projection, builder_.budget),
                              {object.className, ids_.withReferences(object.properties)}, id, object.name);
        });
        placeZones(areas, {});
        return !areas.empty();
    };

    const auto firstStep = std::ssize(builder_.maps.back().steps);
    std::vector<std::pair<const tiled::Object*, int>> shapes;
    for (const auto& entry : objects) {
        const tiled::Object& object = *entry.first;
        bool isWallOrZone = true;
        if (isWall(object, byLayer)) {
            shapes.push_back(entry);
            if (object.name.empty() && !classOf(object).empty() &&
                !(state_.isCollisionLayer && object.className.empty()))
                ++builder_.scene.wallsByClass[classOf(object)];
        } else if (!state_.makesZones || !isOutlineShape(object) || !addZone(object, entry.second)) {
            isWallOrZone = false;
        }
        if (!isWallOrZone || ids_.isReferredTo(object)) {
            blaming(object, [&] { addEntity(object, entry.second, ids_.withReferences(object.properties)); });
            builder_.scene.entities.back().entity.isWallOrZone = isWallOrZone;
        }
    }
    if (layer_.sortsObjectsByY)
        for (auto step = builder_.maps.back().steps.begin() + firstStep;
             step != builder_.maps.back().steps.end(); ++step)
            std::ranges::stable_sort(step->entities, {}, [&](std::size_t entity) {
                return builder_.scene.entities[entity].entity.sprite->sortY;
            });
    std::vector<Outlines>& outlines = builder_.scene.objectOutlines;
    const std::size_t first = outlines.size();
    outlines.resize(first + shapes.size());
    builder_.budget.forEach(builder_.workers, shapes.size(), [&](std::size_t i) {
        const tiled::Object& object = *shapes[i].first;
        blaming(object, [&] {
            outlines[first + i] = asWall({shapes[i].second, object.className,
                                          withName(ids_.withReferences(object.properties), object.name),
                                          outlinesOf(object, projection, builder_.budget)},
                                         {});
        });
    });
}

} // namespace cellbake
