// A cell in memory: decoded, checked, and never changed again.
#pragma once

#include "format/objects.hpp"
#include "image/image.hpp"
#include "loader/baked_map.hpp"
#include "loader/zone_index.hpp"

namespace cellbake::loader {

/// Lives as long as something that draws from it, so an engine can tie a GPU texture to a weak pointer.
using ImagePtr = std::shared_ptr<const Image>;

struct LoadedAnimation : Animation {
    ImagePtr atlas;
};

struct LoadedEntity : Entity {
    std::vector<LoadedAnimation> spriteParts;
    Box colliderBounds;
};
using EntityPtr = std::shared_ptr<const LoadedEntity>;

struct LoadedTile : SortedTile {
    std::vector<LoadedAnimation> spriteParts;
};

inline Box boundsOf(const std::vector<Piece>& pieces) {
    Box bounds;
    for (const Piece& piece : pieces)
        bounds.add(piece.bounds());
    return bounds;
}

struct LoadedCell;
using CellPtr = std::shared_ptr<const LoadedCell>;

struct LoadedCell {
    CellKey key;

    // On a plane.
    ImagePtr picture{}; ///< Null when there is none. With the rim of bleed.
    std::vector<LoadedAnimation>
        animations{}; ///< Those of a live cell reach beyond it, and are cut as they are drawn.

    // On the object grid.
    std::vector<EntityPtr> entities{};
    std::vector<Piece> pieces{};
    /// May reach out of the cell: by up to --min-edge, or by any distance at the edge of the grid.
    Box pieceBounds{};
    std::vector<Zone> zones{};
    ZoneIndex zoneIndex{};
    std::vector<LoadedTile> tiles{};
    /// What each separate layer has in this cell. The world wakes those that are on.
    std::vector<CellPtr> separateLayers{};

    /// Works out `pieceBounds` and `zoneIndex`.
    void index() {
        pieceBounds = boundsOf(pieces);
        zoneIndex = ZoneIndex(zones);
    }
};

} // namespace cellbake::loader
