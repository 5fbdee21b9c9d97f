// The comparer of all but pixels. `diff` gives it two bakes, and `verify` a bake and what its map would give.
#pragma once

#include "compare/facts.hpp"
#include "core/workers.hpp"

#include <functional>

namespace cellbake::compare {

using ObjectsByCell = std::map<Cell, const CellObjects*>;

ObjectsByCell pointersTo(const std::map<Cell, CellObjects>& cells);

/// What the files of the live layers hold.
struct LiveFiles {
    std::map<int, TileStock> stocks;
    std::vector<std::map<Cell, LiveChunk>> chunks; ///< For each live layer of the layout.
};

/// One version of a map, with what its object cells hold put together again. It owns none of it.
struct Contents {
    Contents(const Layout& mapLayout, ObjectsByCell objectCells, const LiveFiles& liveFiles);

    /// The first copy of a thing that several cells may list.
    template <class Thing>
    struct Found {
        Cell cell;
        const Thing* thing;
    };

    const Layout& layout;
    LayerNames layers;
    ObjectsByCell cells;
    const LiveFiles& live;
    std::map<int, Found<Entity>> entities;                     ///< By id.
    std::map<std::pair<double, int>, Found<SortedTile>> tiles; ///< By `sortY` and `order`.
};

enum class Match {
    asPlayed, ///< Only what a game could tell counts, however each side was cut up and stored.
    asStored, ///< Both sides are cut alike. So walls and zones are compared point by point, in each cell.
};

/// Whether two versions of a sprite show the same pixels. If it `hasMoved`, they are laid on each other
/// first. It is called from several threads.
using LookTest =
    std::function<bool(const std::vector<Animation>& old, const std::vector<Animation>& now, bool hasMoved)>;

/// Fills in all but the `areas`.
Difference compareContents(const Contents& before, const Contents& after, Match match, Workers& workers,
                           const LookTest& lookAlike = {});

/// Two planes that stand for the same thing, by their indices. One is absent for a plane that came or went.
struct PlanePair {
    std::optional<int> before, after;
};

std::vector<PlanePair> pairPlanes(const Layout& before, const Layout& after);

/// Whether each switch that the cell names is a separate layer.
bool hasKnownSwitches(const CellObjects& objects, const Layout& layout);
bool hasKnownTiers(const CellObjects& objects, const Layout& layout);

Rect boundsOf(const EntitySprite& sprite);

} // namespace cellbake::compare
