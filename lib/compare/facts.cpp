#include "compare/facts.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

namespace cellbake::compare {
namespace {

/// So that a name cannot pass for a path.
std::string escaped(std::string_view name, std::string_view separators) {
    std::string text;
    for (const char c : name) {
        if (c == '\\' || separators.find(c) != std::string_view::npos)
            text += '\\';
        text += c;
    }
    return text;
}

std::string rectText(const Rect& rect) {
    return fmt::format("{},{} {}x{}", rect.left, rect.top, rect.width(), rect.height());
}

/// Unlike a position, a factor is not rounded to thousandths.
std::string exactText(Vec2 value) {
    return fmt::format("{},{}", value.x + 0.0, value.y + 0.0);
}

std::string pointsText(std::vector<Vec2> points, Vec2 origin) {
    for (Vec2& point : points)
        point = rounded(point - origin);
    std::string text;
    appendPoints(text, points);
    return text;
}

/// Of a plane or a tier.
Facts styleOf(BlendMode blend, double fade, Vec2 parallax, Vec2 origin) {
    Facts facts;
    facts.add("blend", std::string(nameOf(blend))).add("fade", fmt::format("{}", fade));
    facts.add("parallax", exactText(parallax));
    // Along an axis without parallax, its origin moves nothing.
    facts.add("parallax origin", exactText({parallax.x == 1 ? 0 : origin.x, parallax.y == 1 ? 0 : origin.y}));
    return facts;
}

std::string sideText(TierSide side) {
    return side == TierSide::down   ? "under the actors"
           : side == TierSide::high ? "over the actors"
                                    : "among the actors";
}

void addTier(Facts& facts, int tier, const std::string& layer, const LayerNames& layers) {
    facts.add("drawn", sideText(layers.sideOf(tier)));
    if (const std::string name = layers.tierName(tier); name != layer)
        facts.add("tier", name);
}

void addColliders(Facts& facts, const std::vector<Piece>& colliders, Vec2 origin) {
    for (std::size_t i = 0; i < colliders.size(); ++i) {
        const Piece& collider = colliders[i];
        const std::string field = fmt::format("collider {}", i + 1);
        facts.add(field, (collider.closed ? "loop " : "line ") + pointsText(collider.points, origin));
        facts.add(field + " class", collider.className).add(collider.properties, field + " property ");
    }
}

Facts factsOfShapes(const TileShapes& shapes, const LayerNames& layers) {
    const auto& [colliders, zones] = shapes;
    Facts facts;
    addColliders(facts, colliders, {});
    for (std::size_t i = 0; i < zones.size(); ++i) {
        Facts zone = factsOf(zones[i], layers);
        for (int number = 0; const std::vector<Vec2>& ring : zones[i].rings)
            zone.add(fmt::format("ring {}", ++number), pointsText(ring, {}));
        facts.add(fmt::format("zone {} ", i + 1), zone);
    }
    return facts;
}

} // namespace

Facts& Facts::add(const std::string& field, std::string text) {
    if (!text.empty())
        values_[field] = {std::move(text)};
    return *this;
}

Facts& Facts::add(const Properties& properties, const std::string& prefix) {
    for (const Property& property : properties)
        addProperty(prefix + escaped(property.name, ".["), property);
    return *this;
}

Facts& Facts::add(const std::string& prefix, const Facts& part) {
    for (const auto& [field, value] : part.values_)
        values_[prefix + field] = value;
    return *this;
}

void Facts::addProperty(const std::string& field, const Property& property) {
    values_[field] = {property.value,
                      property.type + (property.customType.empty() ? "" : " ") + property.customType};
    if (property.type != "list")
        add(property.members, field + ".");
    else
        for (std::size_t i = 0; i < property.members.size(); ++i)
            addProperty(fmt::format("{}[{}]", field, i), property.members[i]);
}

std::vector<Edit> Facts::editsTo(const Facts& after) const {
    const auto copyOf = [](const Value* value) { return value ? std::optional(*value) : std::nullopt; };
    std::vector<Edit> edits;
    for (const auto& [field, old, now] : pairsOf(values_, after.values_))
        if (!old || !now || *old != *now)
            edits.push_back({*field, copyOf(old), copyOf(now)});
    return edits;
}

std::string NameCounter::next(const std::string& name) {
    const int number = ++uses_[name];
    return number > 1 || name.empty() ? fmt::format("{}#{}", name, number) : name;
}

LayerNames::LayerNames(const Layout& layout) : layout_(layout) {
    NameCounter paths, tiers;
    for (const LayerEntry& layer : layout.layers)
        paths_.push_back(
            paths.next((layer.parent < 0 ? "" : paths_[layer.parent] + "/") + escaped(layer.name, "/#")));
    for (const Tier& tier : layout.tiers)
        tiers_.push_back(tiers.next(escaped(tier.layer, "#")));
}

Switches LayerNames::switchesOf(int index) const {
    Switches names;
    for (; has(index); index = layout_.layers[index].parent)
        if (layout_.layers[index].startsOn)
            names.push_back(layout_.layers[index].name);
    return names;
}

std::string tileText(const std::optional<TileId>& tile) {
    if (!tile)
        return "";
    const auto& [tileset, id, flips] = *tile;
    std::string text = fmt::format("{} {}", tileset, id);
    for (const auto& [flip, word] : {std::pair(TileId::horizontal, "flipped in x"),
                                     {TileId::vertical, "flipped in y"},
                                     {TileId::diagonal, "flipped diagonally"},
                                     {TileId::turn120, "turned"}})
        if ((flips & flip) != 0)
            text += fmt::format(", {}", word);
    return text;
}

// Each function below names every field of its thing, so that a new field does not compile until it is
// considered here. What it leaves unused tells only how the map is stored, or is compared in another way.

Facts factsOf(const Layout& layout) {
    const auto& [cell, objectCell, bleed, srcPrefix, bounds, mapBounds, objectGrid, grid, background,
                 className, properties, planes, entities, layers, tiers, tilesets, maps, liveLayers] = layout;
    Facts facts;
    facts.add("rectangle", rectText(mapBounds)).add("bounds", rectText(bounds));
    facts.add("background", background).add("class", className).add(properties);
    if (grid) {
        const auto& [orientation, tile, origin, places, staggersX, staggersEven, hexSide, skew, ground] =
            *grid;
        facts.add("orientation", std::string(gridShapeNames.at(std::size_t(orientation))));
        facts.add("tile size", fmt::format("{}x{}", tile.width, tile.height));
        facts.add("grid origin", exactText(origin)).add("places", rectText(places));
        if (grid->isStaggered())
            facts.add("stagger",
                      fmt::format("{} {}", staggersEven ? "even" : "odd", staggersX ? "columns" : "rows"));
        std::string parts;
        for (const Rect& part : ground)
            parts += (parts.empty() ? "" : "; ") + rectText(part);
        facts.add("places on the map", parts);
        facts.add("hex side", hexSide == 0 ? "" : std::to_string(hexSide));
        facts.add("skew", skew == Point() ? "" : exactText(skew.vec()));
    }
    return facts;
}

Facts factsOf(const LayerEntry& layer) {
    const auto& [name, kind, className, properties, visible, parent, startsOn] = layer;
    Facts facts;
    facts.add("kind", kind)
        .add("class", className)
        .add(properties)
        .add("visible", fmt::format("{}", visible));
    if (startsOn)
        facts.add("separate", *startsOn ? "starts on" : "starts off");
    return facts;
}

Facts factsOf(const Plane& plane, const LayerNames& layers) {
    const auto& [name, high, layer, parallax, origin, blend, fade, switchIndex, repeating, isLive] = plane;
    Facts facts = styleOf(blend, fade, parallax, origin);
    facts.add("layer", layer).add("switch", layers.pathOf(switchIndex)).add("live", isLive ? "true" : "");
    if (repeating) {
        // Any copy of the image may be the one whose place is recorded.
        const auto first = [](int offset, int size, bool repeats) {
            return repeats ? offset - floorDiv(offset, size) * size : offset;
        };
        const auto& [file, offset, size, alongX, alongY] = *repeating;
        facts.add("repeats along", std::string(alongX ? "x" : "") + (alongY ? "y" : ""));
        facts.add("image",
                  rectText(Rect::at(
                      {first(offset.x, size.width, alongX), first(offset.y, size.height, alongY)}, size)));
    }
    return facts;
}

Facts factsOf(const Tier& tier, const Layout& layout) {
    const auto& [layer, side, planesUnder, parallax, origin, blend, fade] = tier;
    Facts facts = styleOf(blend, fade, parallax, origin);
    facts.add("drawn", sideText(side));
    if (planesUnder > 0) {
        const Plane& under = layout.planes[planesUnder - 1];
        facts.add("over plane", under.layer.empty() ? under.name : under.layer);
    }
    return facts;
}

Facts factsOf(const Entity& entity, const LayerNames& layers) {
    // `isWallOrZone` is no fact here, since it shows as that wall or zone.
    const auto& [id, name, className, layer, shape, box, rotation, points, hidden, duplicate, properties,
                 text, sprite, colliders, switchIndex, tile, isWallOrZone] = entity;
    Facts facts;
    facts.add("name", name).add("class", className).add("layer", layer).add(properties);
    facts.add("shape", shape).add("size", numberText(box.size().x) + "x" + numberText(box.size().y));
    facts.add("rotation", numberText(rotation)).add("points", pointsText(points, box.min));
    facts.add("hidden", fmt::format("{}", hidden)).add("switch", layers.pathOf(switchIndex));
    if (text) {
        const auto& [content, style, tier, opacity] = *text;
        facts.add("text", content).add("opacity", numberText(opacity));
        addTier(facts, tier, layer, layers);
        for (const auto& [attribute, value] : style)
            facts.add("text " + attribute, value);
    }
    if (sprite) {
        const auto& [sortY, order, parts, tier] = *sprite;
        addTier(facts, tier, layer, layers);
        if (layers.sideOf(tier) == TierSide::actors) // Elsewhere, `sortY` gives only an order.
            facts.add("foot", numberText(rounded(sortY - box.min.y)));
    }
    facts.add("tile", tileText(tile));
    addColliders(facts, colliders, box.min);
    return facts;
}

Facts factsOf(const SortedTile& tile, const LayerNames& layers) {
    const auto& [sprite, layer, switchIndex, id] = tile;
    Facts facts;
    facts.add("layer", layer).add("switch", layers.pathOf(switchIndex));
    facts.add("tile", tileText(id));
    facts.add("", factsOf(sprite.key(), layer, layers));
    return facts;
}

Facts factsOf(const ZoneLabel& label, const LayerNames& layers) {
    const auto& [id, name, layer, className, properties, switchIndex, tile] = label;
    Facts facts;
    facts.add("name", name).add("class", className).add("layer", layer).add(properties);
    facts.add("switch", layers.pathOf(switchIndex)).add("tile", tileText(tile));
    return facts;
}

Facts factsOf(const MapEntry& map) {
    const auto& [name, bounds, background, className, properties] = map;
    Facts facts;
    facts.add("rectangle", rectText(bounds))
        .add("background", background)
        .add("class", className)
        .add(properties);
    return facts;
}

Facts factsOf(const TilesetEntry& tileset) {
    const auto& [name, className, properties, animations] = tileset;
    Facts facts;
    facts.add("class", className).add(properties);
    for (const auto& [tile, frames] : animations)
        for (int number = 0;
             const auto& [id, milliseconds, frameClass, frameProperties, colliders] : frames) {
            Facts frame;
            frame.add("tile", std::to_string(id)).add("ms", std::to_string(milliseconds));
            addColliders(frame.add("class", frameClass).add(frameProperties), colliders, {});
            facts.add(fmt::format("tile {} frame {} ", tile, ++number), frame);
        }
    return facts;
}

Facts factsOf(const LiveLayerEntry& live, const LayerNames& layers) {
    const auto& [layer, stock, places, planes, drawsLeftward, drawsUpward, foot, switchIndex] = live;
    Facts facts;
    facts.add("places", places ? rectText(*places) : "").add("foot", foot ? numberText(*foot) : "");
    facts.add("render order",
              fmt::format("{}-{}", drawsLeftward ? "left" : "right", drawsUpward ? "up" : "down"));
    facts.add("switch", layers.pathOf(switchIndex));
    return facts;
}

Facts factsOf(const LiveTile& tile, const LayerNames& layers) {
    // A struct with a base cannot be taken apart, so a new field of this one must be added by hand.
    Facts facts = factsOfShapes(tile.ofImage, layers);
    facts.add("ground ", factsOfShapes(tile.ofGround, layers))
        .add("class", tile.className)
        .add(tile.properties);
    facts.add("pivot", pointText(tile.pivot)).add("diagonal shift", numberText(tile.diagonalShift));
    if (!tile.parts.empty())
        facts.add("corner", pointText(tile.corner))
            .add("drawn", sideText(tile.high ? TierSide::high : TierSide::down));
    return facts;
}

Facts factsOf(const DrawKey& key, const std::string& layer, const LayerNames& layers) {
    Facts facts;
    addTier(facts, key.tier, layer, layers);
    if (layers.sideOf(key.tier) == TierSide::actors)
        facts.add("foot", numberText(key.sortY));
    return facts;
}

ZoneLabel labelOf(const Piece& piece) {
    const auto& [id, className, properties, closed, points, before, after, layer, switchIndex] = piece;
    return {id, {}, layer, className, properties, switchIndex};
}

} // namespace cellbake::compare
