// The comparisons that `compareContents` runs, and what they share.
#pragma once

#include "compare/contents.hpp"
#include "geometry/contour.hpp"

#include <memory>

namespace cellbake::compare {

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

inline std::vector<Change> joined(std::vector<std::vector<Change>> lists) {
    std::vector<Change> changes;
    for (std::vector<Change>& some : lists)
        changes.insert(changes.end(), std::move_iterator(some.begin()), std::move_iterator(some.end()));
    return changes;
}

void compareLayouts(const Contents& before, const Contents& after, Difference& difference);

/// The places and the stock of each layer that is live on both sides.
void compareLiveLayers(const Contents& before, const Contents& after, Match match, Workers& workers,
                       const LookTest& lookAlike, Difference& difference);

// outlines.cpp gathers the parts of each wall and zone from all cells, and traces.cpp compares their shapes.
std::vector<Change> compareWalls(const Contents& before, const Contents& after, Match match,
                                 Workers& workers);
std::vector<Change> compareZones(const Contents& before, const Contents& after, Match match,
                                 Workers& workers);

using Pieces = std::vector<const Piece*>;
using Zones = std::vector<const Zone*>;

/// The stretches of outline that only one side has. One of no length is a corner or an end.
struct Stretches {
    std::vector<Segment> lost, gained;
};

/// Exact, but for points in the middle of a straight stretch. The direction counts: it gives the solid side.
Stretches compareLines(const Pieces& before, const Pieces& after);

/// Compares the borders of the areas that the zones fill together, to within `reach` px.
Stretches compareAreas(const Zones& before, const Zones& after, double reach);

/// For outlines that were cut alike: every edge counts, and which follows it. Their order does not, and nor
/// does where a loop starts.
Stretches comparePoints(const Pieces& before, const Pieces& after);
Stretches comparePoints(const Zones& before, const Zones& after);

inline std::optional<Fixed> fixedGhost(std::optional<Vec2> ghost) {
    return ghost ? std::optional(Fixed::nearest(*ghost)) : std::nullopt;
}

} // namespace cellbake::compare
