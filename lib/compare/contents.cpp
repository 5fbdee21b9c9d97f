#include "compare/contents.hpp"

#include "compare/outlines.hpp"

#include <fmt/format.h>

#include <deque>
#include <set>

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

std::vector<Change> comparePlanes(const Contents& before, const Contents& after) {
    std::vector<Listed> planes;
    for (const auto& [old, now] : pairPlanes(before.layout, after.layout))
        planes.push_back({now ? after.layout.planes[*now].name : before.layout.planes[old.value()].name, old,
                          now, old ? factsOf(before.layout.planes[*old], before.layers) : Facts(),
                          now ? factsOf(after.layout.planes[*now], after.layers) : Facts()});
    return changesInOrder(std::move(planes));
}

/// Calls `changeOf(old, now)` on all cores for each key of either map. An item that is missing is null.
template <class Key, class Item, class ChangeOf>
std::vector<Change> changesByKey(const std::map<Key, Item>& before, const std::map<Key, Item>& after,
                                 Workers& workers, const ChangeOf& changeOf) {
    const auto pairs = pairsOf(before, after);
    std::vector<std::unique_ptr<Change>> found(pairs.size());
    workers.forEachQuick(pairs.size(), [&](std::size_t i) {
        if (std::optional<Change> change = changeOf(pairs[i].before, pairs[i].after))
            found[i] = std::make_unique<Change>(std::move(*change));
    });
    std::vector<Change> changes;
    for (const std::unique_ptr<Change>& change : found)
        if (change)
            changes.push_back(std::move(*change));
    return changes;
}

/// The entities that a search by name finds, if only those count that have this name on both sides.
std::set<int> firstOfEachName(const Contents& side, const Contents& other) {
    std::set<std::string_view> names;
    std::set<int> ids;
    for (const EntityEntry& entry : side.layout.entities)
        if (const auto twin = other.entities.find(entry.id); twin != other.entities.end() &&
                                                             twin->second.thing->name == entry.name &&
                                                             names.insert(entry.name).second)
            ids.insert(entry.id);
    return ids;
}

/// Without what depends on the cell that lists it, or on the atlases.
Entity bare(Entity entity) {
    entity.duplicate = false;
    if (entity.sprite)
        entity.sprite->parts.clear();
    return entity;
}

class EntityComparison {
public:
    using Found = Contents::Found<Entity>;

    EntityComparison(const Contents& before, const Contents& after, Match match, const LookTest& lookAlike)
        : before_(before), after_(after), match_(match), lookAlike_(lookAlike) {
        if (match == Match::asPlayed) {
            oldFirsts_ = firstOfEachName(before, after);
            newFirsts_ = firstOfEachName(after, before);
        }
    }

    std::optional<Change> operator()(const Found* old, const Found* now) const {
        using enum Change::Kind;
        const Entity& latest = *(now ? now : old)->thing;
        Change change{now ? added : removed, latest.id, latest.name, latest.className, latest.layer};
        if (old && now) {
            change.kind = old->thing->box.min != latest.box.min ? moved : edited;
            change.edits = editsOf(*old->thing, latest);
            if (change.kind == edited && change.edits.empty())
                return std::nullopt;
        }
        change.before = old ? old->thing->box : Box();
        change.after = now ? latest.box : Box();
        change.switches = (now ? after_ : before_).layers.switchesOf(latest.switchIndex);
        change.cell = (old ? old : now)->cell;
        return change;
    }

private:
    std::vector<Edit> editsOf(const Entity& old, const Entity& now) const {
        if (match_ == Match::asStored && bare(old) == bare(now))
            return {};
        Facts was = factsOf(old, before_.layers), is = factsOf(now, after_.layers);
        was.add("first of its name", fmt::to_string(oldFirsts_.contains(old.id)));
        is.add("first of its name", fmt::to_string(newFirsts_.contains(now.id)));
        std::vector<Edit> edits = was.editsTo(is);
        if (lookAlike_ && !lookAlike_(old, now))
            edits.push_back({"sprite", {}, {}});
        if (match_ == Match::asStored && edits.empty())
            edits.push_back({"how it is stored", {}, {}});
        return edits;
    }

    const Contents &before_, &after_;
    Match match_;
    const LookTest& lookAlike_;
    std::set<int> oldFirsts_, newFirsts_;
};

std::vector<Change> compareTiles(const Contents& before, const Contents& after, Workers& workers) {
    using Found = Contents::Found<SortedTile>;
    return changesByKey(before.tiles, after.tiles, workers, [&](const Found* old, const Found* now) {
        using enum Change::Kind;
        Change change{.kind = !old   ? added
                              : !now ? removed
                                     : edited,
                      .layer = (now ? now : old)->thing->layer};
        if (old && now)
            change.edits = factsOf(*old->thing, before.layers).editsTo(factsOf(*now->thing, after.layers));
        change.before = old ? Box::of(boundsOf(old->thing->sprite)) : Box();
        change.after = now ? Box::of(boundsOf(now->thing->sprite)) : Box();
        change.cell = (old ? old : now)->cell;
        return old && now && change.edits.empty() ? std::nullopt : std::optional(std::move(change));
    });
}

} // namespace

ObjectsByCell pointersTo(const std::map<Cell, CellObjects>& cells) {
    ObjectsByCell view;
    for (const auto& [cell, objects] : cells)
        view.emplace_hint(view.end(), cell, &objects);
    return view;
}

Contents::Contents(const Layout& mapLayout, ObjectsByCell objectCells)
    : layout(mapLayout), layers(mapLayout), cells(std::move(objectCells)) {
    for (const auto& [cell, objects] : cells) {
        for (const Entity& entity : objects->entities)
            entities.insert({entity.id, {cell, &entity}});
        for (const SortedTile& tile : objects->tiles)
            tiles.insert({{tile.sprite.sortY, tile.sprite.order}, {cell, &tile}});
    }
}

Difference compareContents(const Contents& before, const Contents& after, Match match, Workers& workers,
                           const LookTest& lookAlike) {
    Difference difference;
    difference.map = factsOf(before.layout).editsTo(factsOf(after.layout));
    difference.layers = compareByName(layersOf(before), layersOf(after));
    difference.tiers = compareByName(tiersOf(before), tiersOf(after));
    difference.planes = comparePlanes(before, after);
    workers.run({[&] { difference.walls = compareWalls(before, after, match, workers); },
                 [&] { difference.zones = compareZones(before, after, match, workers); },
                 [&] {
                     difference.entities = changesByKey(before.entities, after.entities, workers,
                                                        EntityComparison(before, after, match, lookAlike));
                     // One new sprite renumbers others, so as played they are compared by what they draw.
                     if (match == Match::asStored)
                         difference.tiles = compareTiles(before, after, workers);
                 }});
    return difference;
}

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

bool hasKnownSwitches(const CellObjects& objects, const Layout& layout) {
    const auto areKnown = [&](const auto& things) {
        return std::all_of(things.begin(), things.end(),
                           [&](const auto& thing) { return layout.hasSwitch(thing.switchIndex); });
    };
    const auto& [entities, pieces, zones, tiles] = objects;
    return areKnown(entities) && areKnown(pieces) && areKnown(zones) && areKnown(tiles);
}

bool hasKnownTiers(const CellObjects& objects, const Layout& layout) {
    return std::ranges::all_of(objects.entities,
                               [&](const Entity& entity) {
                                   return (!entity.sprite || layout.hasTier(entity.sprite->tier)) &&
                                          (!entity.text || layout.hasTier(entity.text->tier));
                               }) &&
           std::ranges::all_of(objects.tiles,
                               [&](const SortedTile& tile) { return layout.hasTier(tile.sprite.tier); });
}

Rect boundsOf(const EntitySprite& sprite) {
    Rect rect;
    for (const Animation& part : sprite.parts)
        for (const Point place : part.places)
            rect = rect.united(Rect::at(place, part.size));
    return rect;
}

} // namespace cellbake::compare
