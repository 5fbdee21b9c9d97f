// Decides when each tile object and sorted tile is drawn, so that the picture is Tiled's.
//
// A sprite is sorted among the actors by its foot, or else lies in a tier between the planes. Either way it
// may come later than Tiled has it, since `down` stays one plane: loaders that know no other must find all of
// the ground there. So whatever Tiled draws over the sprite is moved after it, and takes its foot.
#pragma once

#include "core/notes.hpp"
#include "scene/feet.hpp"
#include "scene/layer_state.hpp"
#include "scene/plane_order.hpp"

namespace cellbake {

/// What one layer draws on one side of the actors.
struct DrawStep {
    enum class Kind { plane, objects, sortedTiles };

    Kind kind;
    Tier tier;            ///< Its side is down or high, and its `planesUnder` is not known yet.
    const Sprites* plane; ///< The plane that it draws into, or else the uppermost one under it, if any.
    Sorting sorting = Sorting::byRule;
    bool repeats = false, isDrawn = true;
    std::size_t begin = 0, end = 0;      ///< Its sprites in the plane, or its sorted tiles.
    std::vector<std::size_t> entities{}; ///< Those with a sprite, in draw order.
    std::vector<std::size_t> texts{};
    int liveLayer = -1;          ///< In the layout's live layers, if it is one.
    std::vector<Place> places{}; ///< A live layer's, for each of its sprites if one may need a key.
};

/// What one map draws, in Tiled's order.
struct MapSteps {
    Rect area;
    std::deque<DrawStep> steps{};
    std::vector<TilePart> parts{};
};

/// Fills in the scene's tiers and covers, and the keys of its sprites, whose `sortY` so far is their own
/// foot. `planes` must be finished. It decodes images only where the boxes of two sprites leave a doubt.
void settleDrawOrder(Scene& scene, const std::deque<MapSteps>& maps, const PlaneOrder& planes,
                     Workers& workers, Notes& notes);

} // namespace cellbake
