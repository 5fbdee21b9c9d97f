// The checks. Those of structure test what must hold of any bake, and call none of the baker's code.
// Those against the map start from the baker's scene, so they cannot see a fault in making that.
#pragma once

#include "scene/scene.hpp"
#include "verify/folder.hpp"

namespace cellbake {

/// Sizes of images, frames inside their atlas, and sprites inside their cell.
void checkImages(const Folder& folder, Findings& findings);

/// Gaps, doubled stretches, wrong ghosts, short edges and pieces outside their cell.
void checkPieces(const Folder& folder, Findings& findings);

/// Each entity is in the index. Each entity and sorted tile is whole in every cell that it overlaps, each
/// zone lies in its cell and has an area, and every switch and tier is in the manifest.
void checkObjects(const Folder& folder, Findings& findings);

/// Each tile names a listed tileset, and each place of a live layer a tile of its stock.
void checkTiles(const Folder& folder, Findings& findings);

/// The layout, the live layers and the object cells are what a bake of the scene would hold. The baker's own
/// code merges and cuts them for this, since a tolerance wide enough for welding would also hide a wall that
/// has moved a little. Only the areas of zones are worked out without it.
void compareObjects(const Folder& folder, const Scene& scene, Workers& workers, Findings& findings);

/// Every plane of every cell, and every sprite, draws what the scene does, in every frame. This draws the
/// scene's cutouts with code of its own, and not as the baker composes, lifts or packs them.
/// Unless `tiledOrder` is empty, the sprites must also show together as they would in that order.
void comparePixels(const Folder& folder, const Scene& scene, const std::vector<Sprite>& tiledOrder,
                   Workers& workers, Findings& findings);

/// What an earlier version baked lacks some data, which is no fault. This takes the same out of the scene.
/// If that may change the order of sprites, it gives those that show, in Tiled's order.
std::vector<Sprite> leaveOutWhatIsNew(Scene& scene, const Folder& folder);

/// The sprites that show, in draw order if there is no tier over the actors.
std::vector<Sprite> shownSprites(const Scene& scene);

/// Where the things of an object cell may lie: in it or within `rim` of it, and anywhere beyond the grid's
/// edge.
inline Box boxOwnedBy(Cell cell, const Layout& layout, double rim) {
    if (!layout.objectGrid.contains(cell))
        return {};
    const auto [min, max] = Box::of(Grid{layout.objectCell}.rectOf(cell)).grown(rim);
    const auto& [first, last] = layout.objectGrid;
    return {
        {cell.column == first.column ? -Box::infinity : min.x,
         cell.row == first.row ? -Box::infinity : min.y},
        {cell.column == last.column ? Box::infinity : max.x, cell.row == last.row ? Box::infinity : max.y}};
}

/// "object 12", or "an outline of tiles"
inline std::string subjectOf(int id) {
    return id == 0 ? "an outline of tiles" : "object " + std::to_string(id);
}

/// In square px; positive when its rings run as they should.
double areaOf(const Zone& zone);

} // namespace cellbake
