// What the maps themselves say to block, by a name, a class or a property.
#pragma once

#include "guess/code_walls.hpp"

namespace cellbake {

/// How plainly a map says what blocks.
enum class Statement {
    none,
    partial, ///< Some things block, and so may others: tiles, named shapes, or a layer such as "Ground".
    whole,   ///< It has a layer for its collision.
};

struct WallStatements {
    std::vector<Statement> ofMaps;
    std::set<const LayerFacts*> blocking;
    std::set<const LayerFacts*> settled; ///< Their tiles each say whether they block.
    bool isByCode = false;               ///< The code has picked the tiles that block.
    bool hasShapeLayer = false;          ///< Among `blocking`.
    bool hasSolidTileObjects = false;    ///< By the name of their layer.

    Counts named;                        ///< The names and classes of the layers that block.
    Counts solids, notSolids, tileFlags; ///< The values of --solid, --not-solid and --collision-property.
    Counts solidOverPlayer, solidBesideCollision; ///< Layers with tiles that block by themselves.
    Counts solidTiles;                            ///< The number of such tiles in each other layer.
    /// Layers whose tiles block by a flag, though it may name a thing ("block"), or the whole layer may
    /// block.
    Counts weakFlags;
    Counts full;     ///< Those of `named` that cover a whole map.
    Counts passable; ///< The labels of walls that sound like something else.
    LayerSet mixed;  ///< In some map, their walls are told by their own names from other things.

    bool isMixed(const LayerFacts& layer) const;
};

/// The layers that the code has decided are taken as it says.
WallStatements readStatements(const ProjectFacts& maps, const CodeWalls& code);

} // namespace cellbake
