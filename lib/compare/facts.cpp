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

LayerNames::LayerNames(const Layout& layout) : layers_(layout.layers) {
    std::map<std::string, int> uses;
    for (const LayerEntry& layer : layers_) {
        std::string path = (layer.parent < 0 ? "" : paths_[layer.parent] + "/") + escaped(layer.name, "/#");
        if (const int number = ++uses[path]; number > 1 || path.empty())
            path += fmt::format("#{}", number);
        paths_.push_back(std::move(path));
    }
}

Switches LayerNames::switchesOf(int index) const {
    Switches names;
    for (; has(index); index = layers_[index].parent)
        if (layers_[index].startsOn)
            names.push_back(layers_[index].name);
    return names;
}

// Each function below names every field of its thing, so that a new field does not compile until it is
// considered here. What it leaves unused tells only how the map is stored, or is compared in another way.

Facts factsOf(const Layout& layout) {
    const auto& [cell, objectCell, bleed, srcPrefix, bounds, mapBounds, objectGrid, grid, background,
                 className, properties, planes, entities, layers, tiers] = layout;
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
    facts.add("kind", kind).add("class", className).add(properties).add("visible", fmt::to_string(visible));
    if (startsOn)
        facts.add("separate", *startsOn ? "starts on" : "starts off");
    return facts;
}

Facts factsOf(const Plane& plane, const LayerNames& layers) {
    const auto& [name, high, layer, parallax, origin, blend, fade, switchIndex, repeating] = plane;
    Facts facts;
    facts.add("layer", layer).add("switch", layers.pathOf(switchIndex));
    facts.add("blend", std::string(nameOf(blend))).add("fade", fmt::to_string(fade));
    facts.add("parallax", exactText(parallax));
    // Along an axis without parallax, its origin moves nothing.
    facts.add("parallax origin", exactText({parallax.x == 1 ? 0 : origin.x, parallax.y == 1 ? 0 : origin.y}));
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

Facts factsOf(const Entity& entity, const LayerNames& layers) {
    const auto& [id, name, className, layer, shape, box, rotation, points, hidden, duplicate, properties,
                 text, sprite, colliders, switchIndex] = entity;
    Facts facts;
    facts.add("name", name).add("class", className).add("layer", layer).add(properties);
    facts.add("shape", shape).add("size", numberText(box.size().x) + "x" + numberText(box.size().y));
    facts.add("rotation", numberText(rotation)).add("points", pointsText(points, box.min));
    facts.add("hidden", fmt::to_string(hidden)).add("switch", layers.pathOf(switchIndex));
    if (text) {
        facts.add("text", text->content);
        for (const auto& [attribute, value] : text->style)
            facts.add("text " + attribute, value);
    }
    if (sprite) {
        const auto& [sortY, order, parts, tier] = *sprite;
        facts.add("foot", numberText(rounded(sortY - box.min.y)));
    }
    for (std::size_t i = 0; i < colliders.size(); ++i) {
        const Piece& collider = colliders[i];
        const std::string field = fmt::format("collider {}", i + 1);
        facts.add(field, (collider.closed ? "loop " : "line ") + pointsText(collider.points, box.min));
        facts.add(field + " class", collider.className).add(collider.properties, field + " property ");
    }
    return facts;
}

Facts factsOf(const SortedTile& tile, const LayerNames& layers) {
    const auto& [sprite, layer, switchIndex] = tile;
    Facts facts;
    facts.add("layer", layer).add("switch", layers.pathOf(switchIndex));
    return facts;
}

Facts factsOf(const ZoneLabel& label, const LayerNames& layers) {
    const auto& [id, name, layer, className, properties, switchIndex] = label;
    Facts facts;
    facts.add("name", name).add("class", className).add("layer", layer).add(properties);
    facts.add("switch", layers.pathOf(switchIndex));
    return facts;
}

ZoneLabel labelOf(const Piece& piece) {
    const auto& [id, className, properties, closed, points, before, after, layer, switchIndex] = piece;
    return {id, {}, layer, className, properties, switchIndex};
}

} // namespace cellbake::compare
