#include "scene/build_scene.hpp"

#include "scene/builder.hpp"
#include "scene/map_image.hpp"
#include "scene/outline_budget.hpp"
#include "scene/places.hpp"
#include "tiled/maps.hpp"
#include "tiled/properties.hpp"
#include "tiled/references.hpp"

#include <fmt/format.h>

#include <numeric>

namespace cellbake {
namespace {

/// Gathers the layout's layers. A layer that is the same in several maps of a world is listed once, so that
/// its walls merge across the maps.
class LayerList {
public:
    explicit LayerList(std::vector<LayerEntry>& layers) : layers_(layers) {}

    void startMap() { timesInMap_.clear(); }
    /// Gives the layer's index.
    int add(LayerEntry layer) {
        Hasher hasher;
        hasher.add(layer.name, layer.kind, layer.className, layer.visible, layer.parent,
                   layer.startsOn.value_or(true));
        const Hash key = addProperties(hasher, layer.properties).value();
        std::vector<int>& indices = alike_[key];
        const std::size_t earlier = timesInMap_[key]++;
        if (earlier == indices.size()) {
            indices.push_back(int(layers_.size()));
            layers_.push_back(std::move(layer));
        }
        return indices[earlier];
    }

private:
    std::vector<LayerEntry>& layers_;
    std::map<Hash, std::vector<int>> alike_;
    std::map<Hash, std::size_t> timesInMap_;
};

/// Where outlines are cut. The object grid of an infinite map grows to hold them all.
Box cutArea(const std::vector<tiled::Map>& maps) {
    Box area;
    for (const tiled::Map& map : maps)
        area.add(map.infinite ? Box{{}, {}}.grown(limits::coordinate) : Box::of(screenRect(map)));
    return area;
}

void noteDanglingReferences(const tiled::Map& map, const ObjectIds& ids, Notes& notes) {
    constexpr int mostNamed = 10;
    int count = 0;
    const auto check = [&](const auto& owner) {
        ids.forEachDangling(owner.properties, [&](const Property& property) {
            if (const auto& [file, node] = owner.origin; ++count <= mostNamed)
                notes.add(fmt::format("{}:{}: property \"{}\" refers to object {}, which the map does not "
                                      "have; it is baked as 0",
                                      file->name(), file->lineOf(node), property.name, property.value));
        });
    };
    check(map);
    tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) {
        check(layer);
        std::for_each(layer.objects.begin(), layer.objects.end(), check);
    });
    if (count > mostNamed)
        notes.add(fmt::format("{}: {} more references lead to no object", map.origin.file->name(),
                              count - mostNamed));
}

/// The least distance along each axis between the places of neighbouring tiles.
Size tileStepOf(const tiled::Map& map) {
    const Projection projection(map);
    const Vec2 right = projection.anchor({1, 0}) - projection.anchor({}),
               down = projection.anchor({0, 1}) - projection.anchor({});
    return {std::max(1, std::gcd(int(right.x), int(down.x))),
            std::max(1, std::gcd(int(right.y), int(down.y)))};
}

void addMap(SceneBuilder& builder, const tiled::Map& map, ObjectIds& ids, LayerList& layers,
            bool blocksByLayer) {
    layers.startMap();
    const auto list = [&](LayerEntry layer) {
        layer.properties = ids.withReferences(std::move(layer.properties));
        return layers.add(std::move(layer));
    };
    for (const LeafLayer& leaf : leafLayers(map, builder.scene.options, list)) {
        LayerBuilder layer(builder, map, leaf, ids);
        if (leaf.layer.kind == tiled::LayerKind::tiles)
            layer.addTiles();
        else if (leaf.layer.kind == tiled::LayerKind::objects)
            layer.addObjects(blocksByLayer);
        else
            layer.addImage();
    }
}

bool namesObjectLayer(const tiled::Map& map, const BakeOptions& options) {
    const std::vector<LeafLayer> leaves = leafLayers(map, options);
    return std::any_of(leaves.begin(), leaves.end(), [](const LeafLayer& leaf) {
        return leaf.layer.kind == tiled::LayerKind::objects && leaf.state.isCollisionLayer;
    });
}

Rect boundsWithObjects(const Scene& scene) {
    Box box = Box::of(scene.layout.bounds);
    for (const SceneEntity& added : scene.entities)
        box.add(added.entity.box);
    for (const Outlines& outlines : scene.objectOutlines)
        for (const Contour& contour : outlines.contours)
            box.add(contour.bounds());
    for (const ZoneAreas& zone : scene.zones)
        if (zone.label.id != 0)
            for (const PlacedContour& area : zone.placed)
                box.add(area.contour->bounds());
    return box.pixels();
}

void placeEntities(Scene& scene) {
    const Grid grid{scene.options.objectCell};
    Layout& layout = scene.layout;
    for (auto& [entity, sprite, cells] : scene.entities) {
        Rect extent = entity.box.pixels();
        const Cell home = layout.objectGrid.nearest(grid.cellAt(extent.corner()));
        if (sprite) {
            extent = extent.united(scene.art.rectOf(*sprite));
            layout.bounds = entity.hidden ? layout.bounds : layout.bounds.united(scene.art.rectOf(*sprite));
        }
        for (const Piece& collider : entity.colliders)
            extent = extent.united(Box::around(collider.points).pixels());
        cells = layout.objectGrid.nearest(grid.cellsUnder(extent));
        const int tier = sprite ? entity.sprite->tier : entity.text ? entity.text->tier : noTier;
        const bool hasParallax = tier != noTier && layout.tiers[tier].hasParallax();
        layout.entities.push_back({entity.id, entity.name, entity.className, entity.box, home, hasParallax});
    }
}

/// Builds scenes. A map may use another as an image, so this keeps track of the maps that are under way.
class SceneFactory {
public:
    SceneFactory(std::vector<Path> imageRoots, InputFiles& files, SourceImages& images, Workers& workers,
                 Notes& notes)
        : imageRoots_(std::move(imageRoots)), files_(files), images_(images), workers_(workers),
          notes_(notes) {}

    Scene build(const std::vector<tiled::Map>& maps, const BakeOptions& options,
                const SpriteObserver& observer) {
        Scene scene;
        scene.options = options;
        Layout& layout = scene.layout;
        layout.cell = options.cell;
        layout.objectCell = options.objectCell;
        layout.bleed = options.bleed;
        layout.srcPrefix = options.srcPrefix;
        TileImages tileImages = makeTileImages();
        const bool isUsedAsImage = !beingBuilt_.empty();
        SceneBuilder builder{scene,    {scene.art, tileImages, budgets_, !isUsedAsImage},
                             workers_, notes_,
                             observer, {options.objectCell, cutArea(maps)}};
        const bool blocksByLayer = std::any_of(
            maps.begin(), maps.end(), [&](const tiled::Map& map) { return namesObjectLayer(map, options); });
        layout.grid = gridOfWorld(maps);
        LayerList layers(layout.layers);
        int lastId = 0;
        for (const tiled::Map& map : maps) {
            const Rect area = screenRect(map);
            layout.mapBounds = layout.mapBounds.united(area);
            builder.planes.startMap(area);
            builder.maps.push_back({area});
            builder.groundOffsets.clear();
            ObjectIds ids(map, lastId);
            for (const auto& [firstGid, tileset] : map.tilesets)
                builder.tilesets.add(*tileset);
            if (maps.front().worldProperties)
                layout.maps.push_back({utf8(map.path.stem()), area, map.background, map.className,
                                       ids.withReferences(map.properties)});
            beingBuilt_.push_back(map.path);
            addMap(builder, map, ids, layers, blocksByLayer);
            noteDanglingReferences(map, ids, notes_);
            beingBuilt_.pop_back();
            tileImages.noteUnneededGaps(map);
            lastId = ids.last();
            if (&map == &maps.front()) {
                scene.tileStep = tileStepOf(map);
                layout.background = map.background;
                layout.className = map.className;
                layout.properties = ids.withReferences(
                    tiled::merged(map.properties, map.worldProperties.value_or(Properties())));
            }
        }
        builder.planes.finish(scene);
        settleDrawOrder(scene, builder.maps, builder.planes, workers_, notes_);

        layout.bounds = layout.mapBounds;
        for (std::size_t i = 0; i < scene.planes.size(); ++i)
            if (!layout.planes[i].repeating)
                for (const Sprite& sprite : scene.planes[i])
                    layout.bounds = layout.bounds.united(scene.art.rectOf(sprite));
        for (const SceneTile& tile : scene.sortedTiles)
            layout.bounds = layout.bounds.united(scene.art.rectOf(tile.sprite));
        finishLiveLayers(builder);
        Rect gridArea = layout.mapBounds;
        if (std::any_of(maps.begin(), maps.end(), [](const tiled::Map& map) { return map.infinite; }))
            gridArea = boundsWithObjects(scene);
        layout.objectGrid = Grid{options.objectCell}.cellsUnder(gridArea);
        placeEntities(scene);
        checkListings(scene);
        return scene;
    }

private:
    TileImages makeTileImages() {
        return {images_, files_, notes_, imageRoots_,
                [this](const Path& map, const tiled::Origin& reference) { return paintMap(map, reference); }};
    }

    Image paintMap(const Path& path, const tiled::Origin& reference) {
        if (std::find(beingBuilt_.begin(), beingBuilt_.end(), path) != beingBuilt_.end())
            reference.fail(
                fmt::format("{} includes itself as an image; choose another image", displayName(path)));
        if (beingBuilt_.size() > limits::nesting)
            reference.fail(
                fmt::format("maps are used as images deeper than the limit of {} levels", limits::nesting));
        if (const auto known = painted_.find(path); known != painted_.end())
            return known->second;
        const std::vector<tiled::Map> maps = tiled::readMaps(path, files_, workers_, notes_);
        const Scene scene = build(maps, asInTiled({}), {});
        TileImages tileImages = makeTileImages();
        beingBuilt_.push_back(path);
        try {
            painted_[path] = paintMapImage(maps.front(), scene, tileImages, budgets_, workers_);
        } catch (const TileFault& fault) {
            reference.fail(fmt::format("{}: {}", displayName(path), fault.what()));
        }
        beingBuilt_.pop_back();
        return painted_[path];
    }

    std::vector<Path> imageRoots_, beingBuilt_;
    std::map<Path, Image> painted_;
    PixelBudgets budgets_;
    InputFiles& files_;
    SourceImages& images_;
    Workers& workers_;
    Notes& notes_;
};

} // namespace

BakeOptions asInTiled(const BakeOptions& options) {
    BakeOptions flat;
    flat.highClasses = flat.highLayers = {};
    flat.bakeObjects = {"*"};
    flat.imageRoots = options.imageRoots;
    flat.cell = options.cell;
    return flat;
}

Rect screenRect(const tiled::Map& map) {
    Box box = Projection(map).bounds(tileExtent(map));
    box = {box.min + map.position.vec(),
           Vec2{std::floor(box.max.x), std::floor(box.max.y)} + map.position.vec()};
    try {
        checkPosition(box);
    } catch (const TileFault& fault) {
        map.origin.fail(fmt::format("the map is too large or too far out: {}", fault.what()));
    }
    return box.pixels();
}

Rect tileExtent(const tiled::Map& map) {
    if (!map.infinite)
        return Rect::at({}, map.size);
    constexpr int side = 16;
    Rect extent;
    tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) {
        for (const tiled::TileChunk& chunk : layer.chunks) {
            for (const auto& tile : chunk.tiles) {
                const Point at = chunk.positionOf(tile.index);
                extent = extent.united(Rect::at({at.x & -side, at.y & -side}, {side, side}));
            }
        }
    });
    return extent.empty() ? Rect{0, 0, 1, 1} : extent;
}

Scene buildScene(const Path& input, const std::vector<tiled::Map>& maps, const BakeOptions& options,
                 InputFiles& files, SourceImages& images, Workers& workers, Notes& notes,
                 const SpriteObserver& observer) {
    std::vector<Path> roots;
    for (const std::string& root : options.imageRoots)
        roots.push_back(tiled::referredPath(absolutePath(input).parent_path(), root));
    return SceneFactory(std::move(roots), files, images, workers, notes).build(maps, options, observer);
}

} // namespace cellbake
