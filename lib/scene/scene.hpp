// All that a map draws and blocks with, in world space. Nothing here knows of Tiled's formats or
// orientations.
#pragma once

#include "core/workers.hpp"
#include "format/manifest.hpp"
#include "format/objects.hpp"
#include "format/options.hpp"
#include "geometry/cut.hpp"
#include "geometry/solids.hpp"
#include "scene/source_images.hpp"

#include <deque>

namespace cellbake {

/// How a part of an image becomes pixels on the screen.
struct Cutout {
    std::shared_ptr<const SourceImage> image;
    Rect source;
    Size size;
    Affine toSource; ///< From the cutout's pixels to those of `source`, both from their top-left.
    std::optional<Pixel> transparentColour;
    Pixel tint = white;
    double opacity = 1;
    /// A hash of the fields above except `image`, so it stays the same when the image is repainted.
    Hash recipe = 0;
    Hash fingerprint = 0; ///< A hash of the recipe and the image. Equal for equal cutouts, in any run.
};

struct LookFrame {
    std::uint32_t cutout = 0;
    int milliseconds = 0;
};

/// One way to draw a tile: a single cutout, or an animation of several of one size.
struct Look {
    Size size;
    std::vector<LookFrame> frames;
    bool loops = true;
    Hash fingerprint = 0;
    /// The key by which looks are sorted in the output. It keeps those of one image file together, and stays
    /// the same when that image is repainted.
    std::tuple<Hash, int, int, Hash> order{};

    bool isAnimated() const { return frames.size() > 1; }
};

struct Sprite {
    Point at; ///< Its top-left.
    std::uint32_t look = 0;
};

/// A deque, since growing a vector of millions would briefly need twice the memory.
using Sprites = std::deque<Sprite>;

/// Every distinct cutout and look, once.
struct Art {
    std::vector<Cutout> cutouts;
    std::vector<Look> looks;

    Rect rectOf(const Sprite& sprite) const { return Rect::at(sprite.at, looks[sprite.look].size); }
};

struct SceneEntity {
    Entity entity; ///< Its sprite has no parts yet.
    std::optional<Sprite> sprite;
    CellRange cells; ///< The object cells that list it.
};

/// The outlines that carry one id, class and set of properties.
struct Outlines {
    int id = 0; ///< 0 for tiles.
    std::string className;
    Properties properties;
    std::vector<Contour> contours;
    std::string layer{}; ///< Empty when they are merged from several.
    int switchIndex = noSwitch;
};

Hasher& addProperties(Hasher& hasher, const Properties& properties);

/// Equal for the outlines and the pieces that have one id, layer, class and set of properties.
template <class Owner>
Hash ownerKey(const Owner& owner) {
    Hasher hasher;
    return addProperties(hasher.add(owner.id, owner.className, owner.layer, owner.switchIndex),
                         owner.properties)
        .value();
}

Hash zoneKey(const ZoneLabel& label);

/// The tile colliders of one class and set of properties, not yet merged.
struct TileColliders {
    Outlines identity;
    std::vector<PlacedContour> placed;
    /// `placed` is made of runs that each come from one layer. These are their starts and their layers'
    /// names.
    std::vector<std::pair<std::size_t, std::string>> runs{};
};

/// The areas of one zone, not yet merged or clipped.
struct ZoneAreas {
    ZoneLabel label;
    std::vector<PlacedContour> placed{};
};

/// A tile of a --sort-layer.
struct SceneTile {
    Sprite sprite;
    DrawKey key;
    int layer = 0; ///< In the layout's layers.
    int switchIndex = noSwitch;
    std::uint32_t id = 0; ///< In the scene's `tileIds`.
};

struct SceneLiveTile {
    LiveTile tile; ///< It has no parts yet.
    std::optional<std::uint32_t> look;

    bool operator==(const SceneLiveTile&) const = default;
};

/// A sprite of a plane that Tiled draws over a tile object or a sorted tile, and so must follow it.
struct Cover {
    std::uint32_t sprite; ///< Its position in the plane.
    DrawKey key;
};

struct Scene {
    BakeOptions options;
    Layout layout;
    Art art;
    /// For each plane of the layout, in draw order. A repeating plane has the one sprite that it repeats.
    std::vector<Sprites> planes;
    std::vector<std::vector<Cover>> covers; ///< For each plane, in the order of its sprites.
    std::vector<SceneEntity> entities;
    std::vector<Outlines> objectOutlines;
    std::vector<TileColliders> tileColliders;
    std::vector<std::unique_ptr<Contour>> colliderShapes; ///< What `tileColliders` and `zones` point to.
    std::vector<ZoneAreas> zones;
    std::deque<SceneTile> sortedTiles;
    std::vector<std::optional<TileId>> tileIds;
    std::vector<std::vector<SceneLiveTile>> stocks;
    std::vector<std::map<Cell, LiveChunk>> liveChunks; ///< For each live layer of the layout.
    std::map<std::string, int> wallsByClass; ///< How many shapes without a name block, by their own class.
    Size tileStep;                           ///< The map's tiles stand at multiples of this from each other.

    /// Null unless this sprite of the plane is a cover.
    const DrawKey* coverKey(std::size_t plane, std::uint32_t sprite) const;
};

/// Throws when a folder would need more cells than the limit.
void checkCellCount(std::int64_t count);

/// Unites the tile colliders into outlines. It is no part of building the scene, since it is slow and only
/// some callers need it.
std::vector<Outlines> mergeTileColliders(const Scene& scene, Workers& workers);

/// The object cells that list a sorted tile.
CellRange cellsOf(const Scene& scene, const SceneTile& tile);

Piece toPiece(const Outlines& owner, const ContourPiece& piece);
std::vector<Piece> uncutPieces(const std::vector<Outlines>& shapes, double minEdge);

} // namespace cellbake
