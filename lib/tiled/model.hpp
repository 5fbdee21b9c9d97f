// A Tiled map, whatever format it was saved in, with templates and inheritance already applied.
#pragma once

#include "core/blend_mode.hpp"
#include "core/files.hpp"
#include "core/property.hpp"
#include "format/tile_grid.hpp"
#include "tiled/source_xml.hpp"

#include <map>
#include <memory>

namespace cellbake::tiled {

/// Where something was written, for error messages.
struct Origin {
    std::shared_ptr<const SourceXml> file;
    pugi::xml_node node;

    [[noreturn]] void fail(const std::string& message) const { file->fail(node, message); }
};

struct Colour {
    std::uint8_t red = 255, green = 255, blue = 255, alpha = 255;
};

/// The top four bits of a gid. On hexagonal maps the last two turn the tile by 60 and 120 degrees.
enum GidBits : std::uint32_t {
    flipHorizontal = 0x80000000,
    flipVertical = 0x40000000,
    flipDiagonal = 0x20000000,
    turn120 = 0x10000000,
    idMask = 0x0FFFFFFF,
};

struct ImageRef {
    std::string source; ///< As written; empty for an inline image.
    Path folder;        ///< The folder that `source` is relative to.
    std::string inlineBytes;
    std::optional<Colour> transparentColour;
    Origin origin;
};

struct Tileset;

struct TileRef {
    std::shared_ptr<const Tileset> tileset; ///< Null when no tileset owns the gid.
    int id = 0;
    std::uint32_t gid = 0; ///< With its flip bits.
};

enum class Shape { rectangle, ellipse, capsule, polygon, polyline, point, text, tile };

struct Object {
    int id = 0; ///< 0 in old maps.
    std::string name, className;
    Shape shape = Shape::rectangle;
    Vec2 position, size;
    double rotation = 0, opacity = 1;
    bool visible = true;
    std::vector<Vec2> points; ///< Relative to `position`.
    std::string text;
    std::vector<std::pair<std::string, std::string>> textStyle;
    TileRef tile;
    Properties properties;
    Origin origin;
};

struct AnimationFrame {
    int tileId = 0, milliseconds = 0;
};

struct Tile {
    std::string className;
    Properties ownProperties; ///< What a tile object inherits.
    Properties properties;    ///< With the defaults of its class.
    std::optional<ImageRef> image;
    Rect subRectangle; ///< Of `image`; empty for all of it.
    std::vector<AnimationFrame> frames;
    std::vector<Object> colliders;
    Origin origin;
};

struct Tileset {
    std::string name, className;
    Properties properties;
    std::optional<Error> missing; ///< What to throw if a tile of it is placed.
    /// True for the automapping tiles that are built into Tiled. We lack that file, but know that they have
    /// no shapes.
    bool isBuiltIn = false;
    Size tileSize;
    int margin = 0, spacing = 0;
    Point tileOffset;
    /// Where a tile object's position lies in its box: (0,0) is the top-left, and (1,1) the bottom-right.
    std::optional<Vec2> objectAlignment;
    bool rendersAtGridSize = false, preservesAspect = false;
    std::optional<Size> isometricGrid; ///< The grid that collision shapes were drawn on.
    std::optional<ImageRef> sheet;     ///< Absent for a collection of images.
    std::map<int, Tile> tiles;         ///< Only those that the file says something about.

    const Tile* findTile(int id) const {
        const auto found = tiles.find(id);
        return found == tiles.end() ? nullptr : &found->second;
    }
};

/// The tilesets of a map or template, by their first gid.
struct TilesetTable : std::map<std::uint32_t, std::shared_ptr<const Tileset>> {
    TileRef resolve(std::uint32_t gid) const {
        auto owner = upper_bound(gid & idMask);
        if (owner == begin())
            return {nullptr, 0, gid};
        --owner;
        return {owner->second, int((gid & idMask) - owner->first), gid};
    }
};

/// A rectangle of a layer's tiles. A finite layer has one, and an infinite layer any number.
struct TileChunk {
    struct Placed {
        std::uint32_t index; ///< Row by row.
        std::uint32_t gid;
    };

    Rect area;                 ///< In tiles.
    std::vector<Placed> tiles; ///< In order, without the empty ones, which most of a layer usually is.
    Origin origin;

    Point positionOf(std::uint32_t index) const {
        const auto width = std::uint32_t(area.width());
        return area.corner() + Point{int(index % width), int(index / width)};
    }
};

enum class LayerKind { tiles, objects, image, group };

struct Layer {
    LayerKind kind = LayerKind::tiles;
    std::string name, className;
    Properties properties;
    Vec2 offset, parallax{1, 1};
    double opacity = 1;
    bool visible = true;
    Colour tint;
    BlendMode blend = BlendMode::normal;
    Origin origin;

    std::vector<TileChunk> chunks;
    std::vector<Object> objects;
    bool sortsObjectsByY = true;
    std::optional<ImageRef> image;
    bool repeatsX = false, repeatsY = false;
    std::vector<Layer> layers;
};

struct Map {
    Path path;
    Point position; ///< Where a world puts its top-left, in px.
    GridShape orientation = GridShape::orthogonal;
    Size size, tileSize;
    bool infinite = false;
    bool drawsLeftward = false, drawsUpward = false;
    bool staggersX = false, staggersEven = false;
    int hexSide = 0;
    Point skew;
    Vec2 parallaxOrigin;
    std::optional<Colour> backgroundColour;
    std::string background; ///< That colour as Tiled writes it, or empty.
    std::string className;
    Properties properties;
    std::optional<Properties> worldProperties; ///< Only on the first map of a world.
    TilesetTable tilesets;
    std::vector<Layer> layers;
    Origin origin;
};

/// Calls `visit` for every layer in draw order, a group before its layers.
template <class Layers, class Visit>
void forEachLayer(Layers& layers, const Visit& visit) {
    for (auto& layer : layers) {
        visit(layer);
        forEachLayer(layer.layers, visit);
    }
}

} // namespace cellbake::tiled
