#include "compare/parts.hpp"

#include "compare/clusters.hpp"

namespace cellbake::compare {
namespace {

/// What a game reads from a wall or a zone, and the parts that have it.
template <class Part>
struct Owner {
    Change label;
    Facts facts;
    std::vector<const Part*> parts{};
};

/// Walls and zones are known by their id and their facts.
template <class Part>
using Owners = std::map<std::pair<int, Facts>, Owner<Part>>;

template <class Part>
void addParts(Owners<Part>& owners, const std::vector<Part>& parts, const LayerNames& layers) {
    Owner<Part>* last = nullptr;
    ZoneLabel lastLabel;
    for (const Part& part : parts) {
        if (const ZoneLabel& label = labelOf(part); !last || label != lastLabel) {
            const Owner<Part> owner{{.id = label.id,
                                     .name = label.name,
                                     .className = label.className,
                                     .layer = label.layer,
                                     .switches = layers.switchesOf(label.switchIndex)},
                                    factsOf(label, layers)};
            last = &owners.try_emplace({label.id, owner.facts}, owner).first->second;
            lastLabel = label;
        }
        last->parts.push_back(&part);
    }
}

/// Of the whole map. An object is known by its id alone, so that its facts can be edited; but not a baked
/// tile object with several collision shapes, which all have its id, and facts of their own.
template <class Part>
Owners<Part> ownersOf(const Contents& side, std::vector<Part> CellObjects::*list) {
    Owners<Part> owners;
    for (const auto& [cell, objects] : side.cells)
        addParts(owners, objects->*list, side.layers);
    for (auto owner = owners.begin(); owner != owners.end();) {
        const int id = owner->first.first;
        const auto first = owner;
        while (owner != owners.end() && owner->first.first == id)
            ++owner;
        if (id != 0 && std::next(first) == owner) {
            auto only = owners.extract(first);
            only.key().second = {};
            owners.insert(std::move(only));
        }
    }
    return owners;
}

/// The outlines of tiles run all over the map, so each place where they changed is a change of its own.
std::vector<Change> byPlace(const Change& label, const Stretches& stretches) {
    constexpr int placeGap = 32;
    std::vector<Rect> rects;
    for (const auto* segments : {&stretches.lost, &stretches.gained})
        for (const Segment& segment : *segments)
            rects.push_back(segment.bounds().pixels());
    std::vector<Change> changes;
    for (const Cluster& cluster : clustersOf(rects, placeGap)) {
        Change& change = changes.emplace_back(label);
        for (const std::size_t i : cluster.members)
            if (i < stretches.lost.size())
                change.lost.push_back(stretches.lost[i]);
            else
                change.gained.push_back(stretches.gained[i - stretches.lost.size()]);
        change.kind = change.lost.empty()     ? Change::Kind::added
                      : change.gained.empty() ? Change::Kind::removed
                                              : Change::Kind::edited;
        change.before = boundsOf(change.lost);
        change.after = boundsOf(change.gained);
    }
    return changes;
}

/// One of the two may be null.
template <class Part, class Compare>
std::vector<Change> changesOf(const Owner<Part>* old, const Owner<Part>* now, Match match,
                              const Compare& compareShapes) {
    using enum Change::Kind;
    const std::vector<const Part*> none, &oldParts = old ? old->parts : none,
                                         &newParts = now ? now->parts : none;
    Stretches stretches = compareShapes(oldParts, newParts);
    Change change = (now ? now : old)->label;
    if (change.id == 0 && match == Match::asPlayed)
        return byPlace(change, stretches);
    if (old && now)
        change.edits = old->facts.editsTo(now->facts);
    if (change.edits.empty() && stretches.lost.empty() && stretches.gained.empty())
        return {};
    change.kind = !old ? added : !now ? removed : edited;
    change.lost = std::move(stretches.lost);
    change.gained = std::move(stretches.gained);
    for (const Part* part : oldParts)
        change.before.add(part->bounds());
    for (const Part* part : newParts)
        change.after.add(part->bounds());
    return {std::move(change)};
}

template <class Part, class Compare>
std::vector<Change> compareOwners(const Owners<Part>& before, const Owners<Part>& after, Match match,
                                  Workers& workers, const Compare& compareShapes) {
    const auto pairs = pairsOf(before, after);
    std::vector<std::vector<Change>> found(pairs.size());
    workers.forEach(pairs.size(), [&](std::size_t i) {
        found[i] = changesOf(pairs[i].before, pairs[i].after, match, compareShapes);
    });
    return joined(std::move(found));
}

template <class Part>
std::vector<Change> compareCells(const Contents& before, const Contents& after,
                                 std::vector<Part> CellObjects::*list, Workers& workers) {
    const auto cells = pairsOf(before.cells, after.cells);
    std::vector<std::vector<Change>> found(cells.size());
    workers.forEachQuick(cells.size(), [&](std::size_t i) {
        const std::vector<Part> none, &old = cells[i].before ? (*cells[i].before)->*list : none,
                                      &now = cells[i].after ? (*cells[i].after)->*list : none;
        if (old == now)
            return;
        Owners<Part> oldOwners, newOwners;
        addParts(oldOwners, old, before.layers);
        addParts(newOwners, now, after.layers);
        found[i] =
            compareOwners(oldOwners, newOwners, Match::asStored, workers,
                          [](const auto& one, const auto& other) { return comparePoints(one, other); });
        for (Change& change : found[i])
            change.file = objectsName(*cells[i].key);
    });
    return joined(std::move(found));
}

} // namespace

std::vector<Change> compareWalls(const Contents& before, const Contents& after, Match match,
                                 Workers& workers) {
    constexpr auto list = &CellObjects::pieces;
    if (match == Match::asStored)
        return compareCells(before, after, list, workers);
    return compareOwners(ownersOf(before, list), ownersOf(after, list), match, workers, compareLines);
}

std::vector<Change> compareZones(const Contents& before, const Contents& after, Match match,
                                 Workers& workers) {
    constexpr auto list = &CellObjects::zones;
    if (match == Match::asStored)
        return compareCells(before, after, list, workers);
    // A zone is halved up to twenty times on its way into a cell, and each cut rounds the one before it
    // again.
    const bool isCutAlike = before.layout.objectCell == after.layout.objectCell &&
                            before.layout.objectGrid == after.layout.objectGrid;
    const double reach = isCutAlike ? 0.0004 : 0.02;
    return compareOwners(ownersOf(before, list), ownersOf(after, list), match, workers,
                         [&](const Zones& old, const Zones& now) { return compareAreas(old, now, reach); });
}

} // namespace cellbake::compare
