#include "scene/builder.hpp"

#include <fmt/format.h>

namespace cellbake {

std::vector<SharedCollider> SceneBuilder::shareColliders(std::vector<Outlines> shapes) {
    std::vector<SharedCollider> shared;
    for (Outlines& shape : shapes) {
        const auto [group, isNew] = colliderGroups.try_emplace(ownerKey(shape), scene.tileColliders.size());
        if (isNew)
            scene.tileColliders.push_back({{0, shape.className, shape.properties, {}}, {}});
        for (Contour& contour : shape.contours)
            shared.push_back(
                {group->second,
                 scene.colliderShapes.emplace_back(std::make_unique<Contour>(std::move(contour))).get()});
    }
    return shared;
}

void SceneBuilder::place(const std::vector<SharedCollider>& colliders, Fixed shift) {
    for (const auto& [group, contour] : colliders) {
        budget.addCollider(scene.tileColliders[group].placed, {contour, shift});
        scene.tileColliders[group].placed.push_back({contour, shift});
    }
}

Plane LayerBuilder::ownPlane(bool high) const {
    Plane plane;
    plane.high = high;
    plane.layer = layer_.name;
    plane.parallax = state_.parallax;
    plane.parallaxOrigin = map_.parallaxOrigin - map_.position.vec();
    plane.blend = layer_.blend;
    return plane;
}

Sprites& LayerBuilder::plane(bool high) {
    Sprites*& sprites = planes_.at(high);
    if (!sprites)
        sprites = isFlat() ? &builder_.planes.ordinary(high) : &builder_.planes.addOwn(ownPlane(high));
    return *sprites;
}

void LayerBuilder::addImage() {
    if (!layer_.image || !state_.isDrawn())
        return;
    try {
        const Sprite sprite = builder_.looks.imageSprite(*layer_.image, state_).value();
        if (!layer_.repeatsX && !layer_.repeatsY) {
            draw(plane(state_.high), sprite);
            return;
        }
        Plane own = ownPlane(state_.high);
        own.repeating = {
            {}, sprite.at, builder_.scene.art.looks[sprite.look].size, layer_.repeatsX, layer_.repeatsY};
        draw(builder_.planes.addOwn(own), sprite);
    } catch (const TileFault& fault) {
        layer_.origin.fail(fmt::format("layer \"{}\": {}", layer_.name, fault.what()));
    }
}

} // namespace cellbake
