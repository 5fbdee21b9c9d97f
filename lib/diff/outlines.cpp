// Walls and zones: gathers the parts of each from all cells, and says what became of it.
#include "diff/parts.hpp"

#include "diff/clusters.hpp"
#include "diff/pairs.hpp"
#include "diff/traces.hpp"

namespace cellbake::diff {
namespace {

using Kind = Change::Kind;

/// What a game reads from a wall or a zone, and the parts that have it.
template <class Part>
struct Owner {
    Change label;
    Facts facts;
    std::vector<const Part*> parts{};
};

/// An object is known by its id, so that its facts can be edited. Tiles are known only by their facts.
using OwnerKey = std::pair<int, Facts>;

std::string nameOf(const Piece&) {
    return {};
}

std::string nameOf(const Zone& zone) {
    return zone.name;
}

template <class Part>
std::map<OwnerKey, Owner<Part>> ownersOf(const Side& side, std::vector<Part> loader::LoadedCell::*list) {
    const auto labelOf = [](const Part& part) {
        return std::tie(part.id, part.className, part.layer, part.switchIndex, part.properties);
    };
    std::map<OwnerKey, Owner<Part>> owners;
    Owner<Part>* last = nullptr;
    for (const loader::CellPtr& cell : side.objectCells) {
        for (const Part& part : (*cell).*list) {
            if (!last || labelOf(part) != labelOf(*last->parts.back())) {
                Owner<Part> owner{{.id = part.id,
                                   .name = nameOf(part),
                                   .className = part.className,
                                   .layer = part.layer,
                                   .switches = side.layers.switchesOf(part.switchIndex)},
                                  {}};
                owner.facts.add("name", nameOf(part)).add("class", part.className).add("layer", part.layer);
                owner.facts.add("switch", side.layers.pathOf(part.switchIndex)).add(part.properties);
                // Each collision shape of a baked tile object has the object's id, and facts of its own.
                last = &owners.try_emplace({part.id, owner.facts}, owner).first->second;
            }
            last->parts.push_back(&part);
        }
    }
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

Box boundsOf(const std::vector<Segment>& segments) {
    Box bounds;
    for (const Segment& segment : segments)
        bounds.add(segment.bounds());
    return bounds;
}

Box boundsOf(const Piece& piece) {
    return Box::around(piece.points);
}

Box boundsOf(const Zone& zone) {
    Box bounds;
    for (const std::vector<Vec2>& ring : zone.rings)
        bounds.add(Box::around(ring));
    return bounds;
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
        change.kind = change.lost.empty()     ? Kind::added
                      : change.gained.empty() ? Kind::removed
                                              : Kind::edited;
        change.before = boundsOf(change.lost);
        change.after = boundsOf(change.gained);
    }
    return changes;
}

/// One of the two may be null.
template <class Part, class Compare>
std::vector<Change> changesOf(const Owner<Part>* old, const Owner<Part>* now, const Compare& compare) {
    const std::vector<const Part*> none, &oldParts = old ? old->parts : none,
                                         &newParts = now ? now->parts : none;
    Stretches stretches = compare(oldParts, newParts);
    Change change = (now ? now : old)->label;
    if (change.id == 0)
        return byPlace(change, stretches);
    if (old && now)
        change.edits = old->facts.editsTo(now->facts);
    if (change.edits.empty() && stretches.lost.empty() && stretches.gained.empty())
        return {};
    change.kind = !old ? Kind::added : !now ? Kind::removed : Kind::edited;
    change.lost = std::move(stretches.lost);
    change.gained = std::move(stretches.gained);
    for (const Part* part : oldParts)
        change.before.add(boundsOf(*part));
    for (const Part* part : newParts)
        change.after.add(boundsOf(*part));
    return {std::move(change)};
}

template <class Part, class Compare>
std::vector<Change> compareOwners(const Side& before, const Side& after,
                                  std::vector<Part> loader::LoadedCell::*list, Workers& workers,
                                  const Compare& compare) {
    const auto oldOwners = ownersOf(before, list), newOwners = ownersOf(after, list);
    std::vector<std::pair<const Owner<Part>*, const Owner<Part>*>> pairs;
    forEachPair(oldOwners, newOwners,
                [&](const OwnerKey&, const auto* old, const auto* now) { pairs.emplace_back(old, now); });
    std::vector<std::vector<Change>> found(pairs.size());
    workers.forEach(pairs.size(),
                    [&](std::size_t i) { found[i] = changesOf(pairs[i].first, pairs[i].second, compare); });
    std::vector<Change> changes;
    for (std::vector<Change>& some : found)
        changes.insert(changes.end(), std::move_iterator(some.begin()), std::move_iterator(some.end()));
    return changes;
}

} // namespace

std::vector<Change> compareWalls(const Side& before, const Side& after, Workers& workers) {
    return compareOwners(before, after, &loader::LoadedCell::pieces, workers, compareLines);
}

std::vector<Change> compareZones(const Side& before, const Side& after, Workers& workers) {
    // A zone is halved up to twenty times on its way into a cell, and each cut rounds the one before it
    // again.
    const bool isCutAlike = before.layout.objectCell == after.layout.objectCell &&
                            before.layout.objectGrid == after.layout.objectGrid;
    const double reach = isCutAlike ? 0.0004 : 0.02;
    return compareOwners(before, after, &loader::LoadedCell::zones, workers,
                         [&](const auto& old, const auto& now) { return compareAreas(old, now, reach); });
}

} // namespace cellbake::diff
