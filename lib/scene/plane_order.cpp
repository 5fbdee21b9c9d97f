#include "scene/plane_order.hpp"

#include <utility>

namespace cellbake {

void PlaneOrder::startMap(const Rect& area) {
    const bool covers = std::any_of(mapAreas_.begin(), mapAreas_.end(),
                                    [&](const Rect& other) { return other.overlaps(area); });
    mapAreas_.push_back(area);
    for (Side& side : sides_) {
        side.lastUsed = nullptr;
        side.isNextInUse = covers && !side.slots.empty();
        side.next = side.isNextInUse ? std::prev(side.slots.end()) : side.slots.begin();
    }
}

Sprites& PlaneOrder::ordinary(bool high) {
    Side& side = sides_.at(high);
    side.next = std::find_if(side.next, side.slots.end(), [](const Slot& slot) { return slot.isOrdinary; });
    if (side.next == side.slots.end()) {
        side.next = side.slots.insert(side.next, {{}, true});
        side.next->plane.high = high;
    }
    side.isNextInUse = true;
    side.lastUsed = &*side.next;
    return side.next->sprites;
}

Sprites& PlaneOrder::addOwn(const Plane& plane) {
    Side& side = sides_.at(plane.high);
    if (std::exchange(side.isNextInUse, false))
        ++side.next;
    side.lastUsed = &*side.slots.insert(side.next, {plane, false});
    return side.lastUsed->sprites;
}

Sprites& PlaneOrder::ofSeparateLayer(const Plane& plane) {
    Side& side = sides_.at(plane.high);
    if (side.lastUsed && side.lastUsed->plane == plane)
        return side.lastUsed->sprites;
    const auto ofEarlierMap = std::find_if(std::next(side.next, side.isNextInUse ? 1 : 0), side.slots.end(),
                                           [&](const Slot& slot) { return slot.plane == plane; });
    if (ofEarlierMap == side.slots.end())
        return addOwn(plane);
    side.next = ofEarlierMap;
    side.isNextInUse = true;
    side.lastUsed = &*side.next;
    return side.lastUsed->sprites;
}

const Sprites* PlaneOrder::uppermost(bool high) const {
    const Side& side = sides_.at(high);
    return side.lastUsed ? &side.lastUsed->sprites : side.isNextInUse ? &side.next->sprites : nullptr;
}

void PlaneOrder::finish(Scene& scene) {
    // Games count on `down` and `high`, even when they are empty.
    startMap({});
    int ownPlanes = 0;
    for (const bool high : {false, true}) {
        ordinary(high);
        int ordinaryPlanes = 0;
        for (auto& [plane, isOrdinary, sprites] : sides_.at(high).slots) {
            plane.name = !isOrdinary ? "plane" : high ? "high" : "down";
            if (const int number = ++(isOrdinary ? ordinaryPlanes : ownPlanes); number > 1 || !isOrdinary)
                plane.name += std::to_string(number);
            if (plane.repeating)
                plane.repeating->file = repeatingName(plane.name);
            indices_[&sprites] = int(scene.planes.size());
            scene.layout.planes.push_back(plane);
            scene.planes.push_back(std::move(sprites));
        }
    }
}

} // namespace cellbake
