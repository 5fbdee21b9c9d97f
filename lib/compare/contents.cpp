#include "compare/contents.hpp"

#include "compare/parts.hpp"

#include <fmt/format.h>

#include <set>

namespace cellbake::compare {
namespace {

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
        change.file = objectsName((old ? old : now)->cell);
        return change;
    }

private:
    std::vector<Edit> editsOf(const Entity& old, const Entity& now) const {
        if (match_ == Match::asStored && bare(old) == bare(now))
            return {};
        Facts was = factsOf(old, before_.layers), is = factsOf(now, after_.layers);
        was.add("first of its name", fmt::format("{}", oldFirsts_.contains(old.id)));
        is.add("first of its name", fmt::format("{}", newFirsts_.contains(now.id)));
        std::vector<Edit> edits = was.editsTo(is);
        if (const EntitySprite none{};
            lookAlike_ && !lookAlike_((old.sprite ? *old.sprite : none).parts,
                                      (now.sprite ? *now.sprite : none).parts, old.box.min != now.box.min))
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

/// One new sprite renumbers others, so as played a tile is known by its layer and its place.
auto tilesByPlace(const Contents& side) {
    std::map<std::pair<std::string, Rect>, int> counts;
    std::map<std::tuple<std::string, Rect, int>, Contents::Found<SortedTile>> tiles;
    for (const auto& [key, found] : side.tiles) {
        const std::pair place(found.thing->layer, boundsOf(found.thing->sprite));
        tiles.try_emplace({place.first, place.second, counts[place]++}, found);
    }
    return tiles;
}

std::vector<Change> compareTiles(const Contents& before, const Contents& after, Match match,
                                 Workers& workers) {
    using Found = Contents::Found<SortedTile>;
    const auto changeOf = [&](const Found* old, const Found* now) {
        using enum Change::Kind;
        Change change{.kind = !old   ? added
                              : !now ? removed
                                     : edited,
                      .layer = (now ? now : old)->thing->layer};
        if (old && now)
            change.edits = factsOf(*old->thing, before.layers).editsTo(factsOf(*now->thing, after.layers));
        if (old && now && change.edits.empty())
            return std::optional<Change>();
        change.before = old ? Box::of(boundsOf(old->thing->sprite)) : Box();
        change.after = now ? Box::of(boundsOf(now->thing->sprite)) : Box();
        change.name = tileText((now ? now : old)->thing->tile);
        change.file = objectsName((old ? old : now)->cell);
        return std::optional(std::move(change));
    };
    return match == Match::asStored
               ? changesByKey(before.tiles, after.tiles, workers, changeOf)
               : changesByKey(tilesByPlace(before), tilesByPlace(after), workers, changeOf);
}

} // namespace

ObjectsByCell pointersTo(const std::map<Cell, CellObjects>& cells) {
    ObjectsByCell view;
    for (const auto& [cell, objects] : cells)
        view.emplace_hint(view.end(), cell, &objects);
    return view;
}

Contents::Contents(const Layout& mapLayout, ObjectsByCell objectCells, const LiveFiles& liveFiles)
    : layout(mapLayout), layers(mapLayout), cells(std::move(objectCells)), live(liveFiles) {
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
    compareLayouts(before, after, difference);
    workers.run({[&] { difference.walls = compareWalls(before, after, match, workers); },
                 [&] { difference.zones = compareZones(before, after, match, workers); },
                 [&] {
                     difference.entities = changesByKey(before.entities, after.entities, workers,
                                                        EntityComparison(before, after, match, lookAlike));
                     difference.tiles = compareTiles(before, after, match, workers);
                 },
                 [&] { compareLiveLayers(before, after, match, workers, lookAlike, difference); }});
    return difference;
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
