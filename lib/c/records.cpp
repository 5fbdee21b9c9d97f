#include "c/records.hpp"

namespace cellbake::c {

cb_tile Records::of(const TileId* tile) {
    return tile ? cb_tile{tile->tileset.c_str(), tile->id, tile->flips, "", {}} : cb_tile{"", -1, 0, "", {}};
}

cb_property Records::of(const Property& property) {
    return {property.name.c_str(), property.type.c_str(), property.customType.c_str(), property.value.c_str(),
            list<cb_properties>(property.members)};
}

cb_wall Records::of(const Piece& piece) {
    const std::vector<Vec2>& points = piece.points;
    return {piece.id,
            0,
            piece.className.c_str(),
            piece.layer.c_str(),
            list<cb_properties>(piece.properties),
            list<cb_points>(points),
            of(piece.before.value_or(points[1])),
            of(piece.after.value_or(points[points.size() - 2])),
            piece.closed};
}

cb_wall Records::of(const loader::Wall& wall) {
    cb_wall record = of(*wall.piece);
    record.entity = wall.entity ? wall.entity->id : 0;
    return record;
}

cb_contact Records::of(const loader::Contact& contact) {
    return {of(contact.wall), of(contact.point), of(contact.normal), contact.isFront};
}

cb_zone Records::of(const Zone* zone) {
    return {
        zone->id,
        zone->name.c_str(),
        zone->className.c_str(),
        zone->layer.c_str(),
        list<cb_properties>(zone->properties),
        of(zone->tile ? &*zone->tile : nullptr),
        list<cb_rings>(zone->rings, [&](const std::vector<Vec2>& ring) { return list<cb_points>(ring); })};
}

cb_entity Records::of(const Entity* entity) {
    const auto styleOf = [](const std::pair<std::string, std::string>& style) {
        return cb_property{style.first.c_str(), "string", "", style.second.c_str(), {}};
    };
    return {entity->id,
            entity->name.c_str(),
            entity->className.c_str(),
            entity->layer.c_str(),
            entity->shape.c_str(),
            entity->text ? entity->text->content.c_str() : "",
            list<cb_properties>(entity->properties),
            entity->text ? list<cb_properties>(entity->text->style, styleOf) : cb_properties{},
            of(entity->box),
            entity->rotation,
            list<cb_points>(entity->points),
            list<cb_walls>(entity->colliders,
                           [&](const Piece& piece) {
                               return of(loader::Wall{&piece, entity});
                           }),
            of(entity->tile ? &*entity->tile : nullptr),
            entity->hidden};
}

cb_part Records::part(const std::string& name, const std::string& className, const Properties& properties) {
    return {name.c_str(), className.c_str(), list<cb_properties>(properties), {}, "", {}, false, false};
}

cb_part Records::of(const TileFrame& frame) {
    cb_part record = part(keep(std::to_string(frame.id)), frame.className, frame.properties);
    record.colliders = list<cb_walls>(frame.colliders);
    return record;
}

cb_layout Records::of(const Layout& layout) {
    const auto mapOf = [&](const MapEntry& map) {
        cb_part record = part(map.name, map.className, map.properties);
        record.bounds = of(Box::of(map.bounds));
        record.background = map.background.c_str();
        return record;
    };
    const auto layerOf = [&](const LayerEntry& layer) {
        const int index = int(&layer - layout.layers.data());
        cb_part record = part(keep(pathOfLayer(layout.layers, index)), layer.className, layer.properties);
        record.is_separate = layer.startsOn.has_value();
        record.is_live = std::ranges::count(layout.liveLayers, index, &LiveLayerEntry::layer) > 0;
        return record;
    };
    const auto tilesetOf = [&](const TilesetEntry& tileset) {
        return part(tileset.name, tileset.className, tileset.properties);
    };
    return {
        mapOf(keep(MapEntry{"", layout.mapBounds, layout.background, layout.className, layout.properties})),
        list<cb_parts>(layout.maps, mapOf),
        list<cb_parts>(layout.layers, layerOf),
        list<cb_parts>(layout.tilesets, tilesetOf),
        layout.grid ? of(Box::of(layout.grid->places)) : cb_box{},
        layout.grid ? of(layout.grid->tile.vec()) : cb_point{},
        of(layout.cell.vec())};
}

} // namespace cellbake::c
