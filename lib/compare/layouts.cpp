// What the manifest says: the map's own values, and its lists of layers, planes and the like.
#include "compare/parts.hpp"

#include "core/text.hpp"

#include <deque>

namespace cellbake::compare {
namespace {

/// A thing of one of the layout's lists, on one side or both.
struct Listed {
    std::string name;
    std::optional<int> before, after; ///< Its place in each list.
    Facts old{}, now{};
};

/// The order counts only among those that are in both lists, since a new one moves all that follow.
std::vector<Change> changesInOrder(std::vector<Listed> items) {
    std::map<int, Listed*> oldOrder, newOrder;
    for (Listed& item : items)
        if (item.before && item.after)
            oldOrder[*item.before] = newOrder[*item.after] = &item;
    int place = 0;
    for (auto old = oldOrder.begin(), now = newOrder.begin(); old != oldOrder.end(); ++old, ++now) {
        old->second->old.add("order", std::to_string(++place));
        now->second->now.add("order", std::to_string(place));
    }
    std::vector<Change> changes;
    for (const Listed& item : items)
        if (!item.before || !item.after)
            changes.push_back(
                {.kind = item.after ? Change::Kind::added : Change::Kind::removed, .name = item.name});
        else if (item.old != item.now)
            changes.push_back({.name = item.name, .edits = item.old.editsTo(item.now)});
    return changes;
}

/// The name and the facts of each thing of a list. No name stands twice.
using NamedFacts = std::vector<std::pair<std::string, Facts>>;

std::vector<Change> compareByName(const NamedFacts& before, const NamedFacts& after) {
    std::map<std::string, Listed> byName;
    for (int i = 0; i < std::ssize(before); ++i)
        byName[before[i].first] = {before[i].first, i, {}, before[i].second};
    for (int i = 0; i < std::ssize(after); ++i) {
        Listed& item = byName[after[i].first];
        item = {after[i].first, item.before, i, std::move(item.old), after[i].second};
    }
    std::vector<Listed> items;
    items.reserve(byName.size());
    for (auto& [name, item] : byName)
        items.push_back(std::move(item));
    return changesInOrder(std::move(items));
}

NamedFacts layersOf(const Contents& side) {
    NamedFacts list;
    for (const LayerEntry& layer : side.layout.layers)
        list.emplace_back(side.layers.pathOf(int(list.size())), factsOf(layer));
    return list;
}

NamedFacts tiersOf(const Contents& side) {
    NamedFacts list;
    for (const Tier& tier : side.layout.tiers)
        list.emplace_back(side.layers.tierName(int(list.size())), factsOf(tier, side.layout));
    return list;
}

/// Their order tells only which was used first.
NamedFacts tilesetsOf(const Contents& side) {
    NamedFacts list;
    for (const TilesetEntry& tileset : side.layout.tilesets)
        list.emplace_back(tileset.name, factsOf(tileset));
    std::ranges::sort(list, {}, &NamedFacts::value_type::first);
    return list;
}

NamedFacts mapsOf(const Contents& side) {
    NamedFacts list;
    for (NameCounter names; const MapEntry& map : side.layout.maps)
        list.emplace_back(names.next(map.name), factsOf(map));
    return list;
}

/// Their order is that of the layers.
NamedFacts liveLayersOf(const Contents& side) {
    NamedFacts list;
    for (const LiveLayerEntry& live : side.layout.liveLayers) {
        Facts& facts = list.emplace_back(side.layers.pathOf(live.layer), factsOf(live, side.layers)).second;
        if (const auto stock = side.live.stocks.find(live.stock); stock != side.live.stocks.end())
            facts.add("min edge", numberText(stock->second.minEdge));
    }
    std::ranges::sort(list, {}, &NamedFacts::value_type::first);
    return list;
}

std::vector<Change> comparePlanes(const Contents& before, const Contents& after) {
    std::vector<Listed> planes;
    for (const auto& [old, now] : pairPlanes(before.layout, after.layout))
        planes.push_back({now ? after.layout.planes[*now].name : before.layout.planes[old.value()].name, old,
                          now, old ? factsOf(before.layout.planes[*old], before.layers) : Facts(),
                          now ? factsOf(after.layout.planes[*now], after.layers) : Facts()});
    return changesInOrder(std::move(planes));
}

} // namespace

// The names of planes are numbers, which a new plane shifts. So planes are paired by their layer, and what
// is left over, as after a layer was renamed, in order.
std::vector<PlanePair> pairPlanes(const Layout& before, const Layout& after) {
    std::vector<PlanePair> pairs(after.planes.size());
    std::vector<bool> isPaired(before.planes.size());
    for (const bool byLayer : {true, false}) {
        const auto keyOf = [&](const Plane& plane) {
            return std::tuple(plane.high, plane.repeating.has_value(), plane.layer.empty(),
                              byLayer ? plane.layer : "");
        };
        std::map<decltype(keyOf({})), std::deque<int>> waiting;
        for (int i = 0; i < std::ssize(before.planes); ++i)
            if (!isPaired[i])
                waiting[keyOf(before.planes[i])].push_back(i);
        for (int i = 0; i < std::ssize(after.planes); ++i) {
            pairs[i].after = i;
            if (std::deque<int>& alike = waiting[keyOf(after.planes[i])];
                !pairs[i].before && !alike.empty()) {
                pairs[i].before = alike.front();
                isPaired[alike.front()] = true;
                alike.pop_front();
            }
        }
    }
    for (int i = 0; i < std::ssize(before.planes); ++i)
        if (!isPaired[i])
            pairs.push_back({i, {}});
    return pairs;
}

void compareLayouts(const Contents& before, const Contents& after, Difference& difference) {
    const auto changesIn = [&](NamedFacts (*listOf)(const Contents&)) {
        return compareByName(listOf(before), listOf(after));
    };
    difference.map = factsOf(before.layout).editsTo(factsOf(after.layout));
    difference.layers = changesIn(layersOf);
    difference.planes = comparePlanes(before, after);
    difference.tiers = changesIn(tiersOf);
    difference.liveLayers = changesIn(liveLayersOf);
    difference.tilesets = changesIn(tilesetsOf);
    difference.worldMaps = changesIn(mapsOf);
}

} // namespace cellbake::compare
