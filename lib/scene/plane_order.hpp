// Sorts layers into planes. A layer that cannot be flattened gets its own, and those after it go on in
// another.
#pragma once

#include "scene/scene.hpp"

#include <list>

namespace cellbake {

class PlaneOrder {
public:
    /// The maps of a world share their ordinary planes. Each starts from the bottom, unless it covers an
    /// earlier one.
    void startMap(const Rect& area);

    Sprites& ordinary(bool high);
    Sprites& addOwn(const Plane& plane);
    /// The layers of a separate group share a plane, while no other comes between them. So do the maps of a
    /// world.
    Sprites& ofSeparateLayer(const Plane& plane);

    /// The plane that all which this map has drawn on a side lies in or under. Null when it has drawn
    /// nothing.
    const Sprites* uppermost(bool high) const;

    /// Names the planes, and moves them into the scene.
    void finish(Scene& scene);
    /// Once finished: where in the layout is the plane that one of the calls above gave.
    int indexOf(const Sprites* plane) const { return indices_.at(plane); }

private:
    struct Slot {
        Plane plane;
        bool isOrdinary;
        Sprites sprites{};
    };
    struct Side {
        std::list<Slot> slots;
        std::list<Slot>::iterator next = slots.begin(); ///< The lowest that the map may still draw into.
        bool isNextInUse = false;
        Slot* lastUsed = nullptr;
    };

    std::array<Side, 2> sides_;
    std::vector<Rect> mapAreas_;
    std::map<const Sprites*, int> indices_;
};

} // namespace cellbake
