#include "loader/streamer.hpp"

namespace cellbake::loader {
namespace {

bool windowCovers(const std::map<int, CellRange>& window, int plane, const CellRange& cells) {
    return !window.empty() && window.at(plane).nearest(cells) == cells;
}

} // namespace

Changes Streamer::update(const Box& view) {
    const Window kept = windowRound(view, options_.reach + options_.margin);
    makeLiveCells(windowRound(view, options_.reach), kept);
    Changes changes;
    // Waking comes first, so that an entity handed from one cell to the next stays awake.
    for (const CellPtr& cell : queue_.take())
        if (holds(kept, cell->key))
            world_.add(cell, changes);
    wakeLiveCells(kept, changes);
    sleepOutside(kept, changes);
    requestMissing(view);
    return changes;
}

Changes Streamer::load(const Box& view) {
    requestMissing(view);
    queue_.finish();
    return update(view);
}

Changes Streamer::switchLayer(std::string_view name, bool on) {
    Changes changes;
    world_.switchLayer(name, on, changes);
    return changes;
}

bool Streamer::hasObjectsUnder(const Box& area) const {
    if (!map_.layout().liveLayers.empty() &&
        !windowCovers(liveWindow_, objectPlane, map_.cellsOver(objectPlane, area)))
        return false;
    const std::vector<CellKey> keys = map_.filledCells(objectPlane, map_.cellsUnder(objectPlane, area));
    return std::all_of(keys.begin(), keys.end(), [&](CellKey key) { return world_.loaded().contains(key); });
}

bool Streamer::hasAllAwake(const Box& view) const {
    for (int plane = 0; plane < map_.planeCount(); ++plane) {
        const CellRange cells = map_.cellsUnder(plane, areaOn(plane, view));
        if (map_.layout().planes[plane].isLive && !windowCovers(liveWindow_, plane, cells))
            return false;
        for (const CellKey key : map_.filledCells(plane, cells))
            if (!world_.loaded().contains(key))
                return false;
    }
    return hasObjectsUnder(view);
}

/// The part of a plane that the view shows.
Box Streamer::areaOn(int plane, const Box& view) const {
    if (plane == objectPlane)
        return view;
    const Vec2 shift = parallaxShift(map_.layout().planes[plane], view.centre());
    return {view.min - shift, view.max - shift};
}

Streamer::Window Streamer::windowRound(const Box& view, double reach) const {
    Window window;
    for (int plane = objectPlane; plane < map_.planeCount(); ++plane) {
        const Box area = areaOn(plane, view);
        const Vec2 rim =
            map_.gridOf(plane).cell.vec() * reach * (plane == objectPlane ? 1 : options_.pictureShare);
        window[plane] = map_.cellsOver(plane, {area.min - rim, area.max + rim});
    }
    return window;
}

bool Streamer::holds(const Window& window, CellKey key) const {
    const CellRange& range = window.at(key.plane);
    return key.source == CellSource::parallax ||
           (key.source == CellSource::live ? range : map_.ownersOf(key.plane, range)).contains(key.cell);
}

void Streamer::makeLiveCells(const Window& wanted, const Window& kept) {
    for (const CellKey key : liveCells_.takeChanged())
        if (holds(wanted, key) || live_.contains(key))
            live_[key].isMade = false;
    if (wanted != liveWindow_)
        for (const auto& [plane, range] : wanted)
            for (const CellKey key : liveCells_.filledCells(plane, range))
                live_.try_emplace(key);
    liveWindow_ = wanted;
    for (auto& [key, cell] : live_)
        if (!cell.isMade && holds(kept, key)) {
            cell.next = liveCells_.make(key);
            cell.isMade = true;
        }
}

void Streamer::wakeLiveCells(const Window& kept, Changes& changes) {
    for (auto entry = live_.begin(); entry != live_.end();) {
        LiveCell& cell = entry->second;
        const bool stays = holds(kept, entry->first);
        if (stays && cell.next != cell.shown) {
            if (cell.shown)
                world_.remove(cell.shown->key, changes);
            if ((cell.shown = cell.next))
                world_.add(cell.shown, changes);
        }
        entry = stays ? std::next(entry) : live_.erase(entry);
    }
}

void Streamer::sleepOutside(const Window& window, Changes& changes) {
    std::vector<CellKey> outside;
    for (const auto& [key, cell] : world_.loaded())
        if (!holds(window, key))
            outside.push_back(key);
    for (const CellKey key : outside)
        world_.remove(key, changes);
}

void Streamer::requestMissing(const Box& view) {
    const Window wanted = windowRound(view, options_.reach);
    if (wanted == requested_)
        return;
    requested_ = wanted;

    std::multimap<double, CellKey> byDistance;
    if (const CellKey key{objectPlane, map_.layout().objectGrid.first, noSwitch, CellSource::parallax};
        std::ranges::any_of(map_.layout().tiers, &Tier::hasParallax) && !world_.loaded().contains(key))
        byDistance.emplace(0, key);
    for (const auto& [plane, range] : wanted)
        for (const CellKey key : map_.filledCells(plane, map_.ownersOf(plane, range)))
            if (!world_.loaded().contains(key)) {
                const Vec2 centre = Box::of(map_.gridOf(plane).rectOf(key.cell)).centre();
                byDistance.emplace(length(centre - areaOn(plane, view).centre()), key);
            }
    std::vector<CellKey> nearestFirst;
    nearestFirst.reserve(byDistance.size());
    for (const auto& [distance, key] : byDistance)
        nearestFirst.push_back(key);
    queue_.request(nearestFirst);
}

} // namespace cellbake::loader
