// All by which two versions of a map differ.
#pragma once

#include "core/segment.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace cellbake::compare {

/// A value as text. Only a property has a type: Tiled's, followed by the project's class or enum.
struct Value {
    std::string text, type{};

    auto operator<=>(const Value&) const = default;
};

struct Edit {
    std::string field; ///< Such as "class", or "property stats.hp".
    std::optional<Value> before, after;
};

/// The names of the separate layers that must be on for something to be there.
using Switches = std::vector<std::string>;

inline Box boundsOf(const std::vector<Segment>& segments) {
    Box bounds;
    for (const Segment& segment : segments)
        bounds.add(segment.bounds());
    return bounds;
}

/// What became of one thing, such as a layer, an entity or a wall.
struct Change {
    enum class Kind { added, removed, moved, edited };

    Kind kind = Kind::edited;
    int id = 0; ///< Of an object.
    std::string name{}, className{}, layer{};
    std::vector<Edit> edits{};
    Box before{}, after{};                 ///< Where it was and is. Empty where that does not apply.
    std::vector<Segment> lost{}, gained{}; ///< Of the outline of a wall or a zone.
    Switches switches{};
    std::string file{}; ///< One that holds it, or held it. Empty for the manifest.

    /// Of a long wall with one corner moved, only that part.
    Box place() const {
        Box box = boundsOf(lost);
        box.add(boundsOf(gained));
        if (box.empty() || !edits.empty()) {
            box.add(before);
            box.add(after);
        }
        return box;
    }
};

/// Pixels that differ, and lie close together.
struct PixelArea {
    std::string plane; ///< Its name, or "sprites" for what is drawn among the actors.
    Rect rect;
    std::int64_t pixels = 0;
    /// When the first of them differs, in ms. Absent when their animations differ, but did not show it soon.
    std::optional<std::int64_t> time{};
    Switches switches{};
};

struct Difference {
    std::vector<Edit> map;
    std::vector<Change> entities, tiles, places, walls, zones, layers, planes, tiers, liveLayers, stock,
        tilesets, worldMaps;
    std::vector<PixelArea> areas;

    bool empty() const;
};

/// A kind of thing. The summary of `diff`, its JSON and the findings of `verify` all go by this list.
struct Section {
    std::vector<Change> Difference::*changes;
    const char *key, *title, *noun;
};

inline constexpr std::array sections{
    Section{&Difference::entities, "entities", "Entities", "entity"},
    Section{&Difference::tiles, "tiles", "Sorted tiles", "the sorted tile"},
    Section{&Difference::places, "places", "Places of live layers", "the tile in"},
    Section{&Difference::walls, "walls", "Walls", "a wall"},
    Section{&Difference::zones, "zones", "Zones", "a zone"},
    Section{&Difference::layers, "layers", "Layers", "layer"},
    Section{&Difference::planes, "planes", "Planes", "plane"},
    Section{&Difference::tiers, "tiers", "Tiers", "the tier of layer"},
    Section{&Difference::liveLayers, "liveLayers", "Live layers", "live layer"},
    Section{&Difference::stock, "stock", "Tiles that a live layer can have", "live tile"},
    Section{&Difference::tilesets, "tilesets", "Tilesets", "tileset"},
    Section{&Difference::worldMaps, "worldMaps", "Maps of the world", "the world's map"},
};

inline bool Difference::empty() const {
    return map.empty() && areas.empty() &&
           std::all_of(sections.begin(), sections.end(),
                       [&](const Section& section) { return (this->*section.changes).empty(); });
}

} // namespace cellbake::compare
