#include "scene/builder.hpp"

#include <fmt/format.h>

#include <utility>

namespace cellbake {

Outlines LayerBuilder::asWall(Outlines shape, const Meaning& tile) const {
    const BakeOptions& options = builder_.scene.options;
    Meaning meaning =
        meaning_.with(forWalls(options, tile)).with({shape.className, std::move(shape.properties)});
    shape.className = std::move(meaning.className);
    shape.properties = std::move(meaning.properties);
    shape.layer = layer_.name;
    shape.switchIndex = state_.switchIndex;
    return shape;
}

std::vector<SharedShape> LayerBuilder::shareColliders(std::vector<Outlines> shapes, const Meaning& tile) {
    std::vector<TileColliders>& groups = builder_.scene.tileColliders;
    std::vector<SharedShape> shared;
    for (Outlines& shape : shapes) {
        std::vector<Contour> contours = std::exchange(shape.contours, {});
        Outlines identity = asWall(std::move(shape), tile);
        const std::string layer = std::exchange(identity.layer, {}); // Walls merge across layers.
        const auto [entry, isNew] = builder_.colliderGroups.try_emplace(ownerKey(identity), groups.size());
        if (isNew)
            groups.push_back({std::move(identity), {}});
        if (TileColliders& group = groups[entry->second]; isNew || group.runs.back().second != layer)
            group.runs.emplace_back(group.placed.size(), layer);
        for (Contour& contour : contours)
            shared.push_back({entry->second, builder_.keep(std::move(contour))});
    }
    return shared;
}

void LayerBuilder::placeColliders(const std::vector<SharedShape>& colliders, Fixed shift) {
    for (const auto& [group, contour] : colliders) {
        std::vector<PlacedContour>& placed = builder_.scene.tileColliders[group].placed;
        builder_.budget.addCollider(placed, {contour, shift});
        placed.push_back({contour, shift});
    }
}

std::vector<SharedShape> LayerBuilder::shareZone(std::vector<Contour> contours, const Meaning& own, int id,
                                                 const std::string& name, const std::optional<TileId>& tile) {
    std::vector<ZoneAreas>& zones = builder_.scene.zones;
    const auto [className, properties] = tile ? Meaning() : meaning_.with(own);
    ZoneLabel label{id, name, layer_.name, className, properties, state_.switchIndex, tile};
    const auto [entry, isNew] = builder_.zoneGroups.try_emplace(zoneKey(label), zones.size());
    if (isNew)
        zones.push_back({std::move(label)});
    std::vector<SharedShape> shared;
    for (Contour& contour : contours)
        if (contour.closed)
            shared.push_back({entry->second, builder_.keep(std::move(contour))});
    return shared;
}

Properties LayerBuilder::withName(const Properties& properties, const std::string& name) const {
    if (name.empty())
        return properties;
    return Meaning{{}, {{"name", "string", {}, name, {}}}}.with({{}, properties}).properties;
}

std::vector<Outlines> LayerBuilder::sortShapes(std::vector<TileShape> shapes, const Meaning& tile, int id,
                                               bool staysWhole, std::vector<SharedShape>& zones) {
    std::vector<Outlines> walls;
    for (TileShape& shape : shapes) {
        const Meaning own{shape.className, shape.properties};
        const bool blocks = !shape.isPoint && !state_.makesZones, isNamed = !shape.name.empty();
        const bool isZone = blocks ? isNamed && !staysWhole : shape.isPoint || isNamed || !own.empty();
        if (isZone)
            for (const SharedShape zone : shareZone(shape.contours, tile.with(own), id, shape.name))
                zones.push_back(zone);
        if (blocks && staysWhole)
            shape.properties = withName(shape.properties, shape.name);
        if (blocks)
            walls.push_back(std::move(static_cast<Outlines&>(shape)));
    }
    return walls;
}

void LayerBuilder::placeZones(const std::vector<SharedShape>& zones, Fixed shift) {
    for (const auto& [zone, contour] : zones)
        builder_.scene.zones[zone].placed.push_back({contour, shift});
}

Tier LayerBuilder::tier(bool high, double opacity) const {
    return {.layer = layer_.name,
            .side = high ? TierSide::high : TierSide::down,
            .parallax = state_.parallax,
            .parallaxOrigin = hasParallax() ? map_.parallaxOrigin - map_.position.vec() : Vec2{},
            .blend = layer_.blend,
            .fade = layer_.blend == BlendMode::add ? opacity : 1};
}

Plane LayerBuilder::ownPlane(bool high, double opacity) const {
    Plane plane;
    plane.high = high;
    plane.layer = layer_.name;
    plane.parallax = state_.parallax;
    plane.parallaxOrigin = map_.parallaxOrigin - map_.position.vec();
    plane.blend = layer_.blend;
    plane.fade = tier(high, opacity).fade;
    plane.switchIndex = state_.switchIndex;
    return plane;
}

Sprites& LayerBuilder::nextPlane(bool high, double opacity) {
    if (isLive()) {
        Plane live = ownPlane(high, opacity);
        live.parallaxOrigin = tier(high, opacity).parallaxOrigin;
        live.isLive = true;
        return builder_.planes.ofSeparateLayer(live);
    }
    if (!isFlat())
        return builder_.planes.addOwn(ownPlane(high, opacity));
    if (state_.switchIndex == noSwitch)
        return builder_.planes.ordinary(high);
    Plane separate;
    separate.high = high;
    separate.layer = builder_.scene.layout.layers[state_.switchIndex].name;
    separate.switchIndex = state_.switchIndex;
    return builder_.planes.ofSeparateLayer(separate);
}

LayerBuilder::Target LayerBuilder::addStep(DrawStep::Kind kind, const Tier& tier, Sprites* plane) {
    const std::size_t begin =
        kind == DrawStep::Kind::plane ? plane->size() : builder_.scene.sortedTiles.size();
    return {&builder_.maps.back().steps.emplace_back(
                DrawStep{kind, tier, plane ? plane : builder_.planes.uppermost(tier.side == TierSide::high),
                         state_.sorting, layer_.repeatsX || layer_.repeatsY, state_.isDrawn(), begin, begin}),
            plane};
}

LayerBuilder::Target LayerBuilder::target(DrawStep::Kind kind, bool high, double opacity) {
    Target& last = targets_.at(high);
    if (!last.step || (layer_.blend == BlendMode::add && last.step->tier.fade != opacity))
        last = addStep(kind, tier(high, opacity),
                       kind == DrawStep::Kind::plane || isLive() ? &nextPlane(high, opacity) : nullptr);
    return last;
}

void LayerBuilder::addImage() {
    if (!layer_.image || !state_.isDrawn())
        return;
    try {
        const Sprite sprite = builder_.looks.imageSprite(*layer_.image, state_).value();
        if (!layer_.repeatsX && !layer_.repeatsY) {
            draw(target(DrawStep::Kind::plane, state_.high, state_.opacity), sprite);
            return;
        }
        Plane own = ownPlane(state_.high, state_.opacity);
        own.repeating = {
            {}, sprite.at, builder_.scene.art.looks[sprite.look].size, layer_.repeatsX, layer_.repeatsY};
        draw(addStep(DrawStep::Kind::plane, tier(state_.high, state_.opacity), &builder_.planes.addOwn(own)),
             sprite);
    } catch (const TileFault& fault) {
        layer_.origin.fail(fmt::format("layer \"{}\": {}", layer_.name, fault.what()));
    }
}

} // namespace cellbake
