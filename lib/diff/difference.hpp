// All by which a game could tell two baked maps apart.
#pragma once

#include "geometry/segment_tree.hpp"

#include <optional>
#include <string>

namespace cellbake::diff {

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

/// What became of one layer, plane, entity, wall or zone.
struct Change {
    enum class Kind { added, removed, moved, edited };

    Kind kind = Kind::edited;
    int id = 0; ///< Of an object.
    std::string name{}, className{}, layer{};
    std::vector<Edit> edits{};
    Box before{}, after{};                 ///< Where it was and is. Empty where that does not apply.
    std::vector<Segment> lost{}, gained{}; ///< Of the outline of a wall or a zone.
    Switches switches{};

    /// Of a long wall with one corner moved, only that part.
    Box place() const {
        Box box;
        for (const auto* segments : {&lost, &gained})
            for (const Segment& segment : *segments)
                box.add(segment.bounds());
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
    std::vector<Change> layers, planes, entities, walls, zones;
    std::vector<PixelArea> areas;

    bool empty() const {
        return map.empty() && layers.empty() && planes.empty() && entities.empty() && walls.empty() &&
               zones.empty() && areas.empty();
    }
};

} // namespace cellbake::diff
