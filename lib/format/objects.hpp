// The .objXml file: a cell's entities, pieces of collision outline, zones and sorted tiles. All positions are
// in world space.
#pragma once

#include "core/property.hpp"
#include "format/animations.hpp"
#include "format/layers.hpp"

#include <optional>

namespace cellbake {

/// Which tile something shows.
struct TileId {
    /// The top four bits of Tiled's gid. On a hexagonal map the last two turn the tile by 60 and 120 degrees.
    enum Flips { horizontal = 8, vertical = 4, diagonal = 2, turn120 = 1 };
    static constexpr int flipShift = 28;

    std::string tileset; ///< Its name among the layout's tilesets.
    int id = 0;
    int flips = 0;

    auto operator<=>(const TileId&) const = default;
};

/// One pass of an outline through a cell. Closed outlines run clockwise on screen, holes the other way.
struct Piece {
    int id = 0; ///< The object's; 0 for a piece made from tiles.
    std::string className;
    Properties properties;
    bool closed = false;      ///< A whole loop, whose first point is not repeated.
    std::vector<Vec2> points; ///< At least two.
    /// Box2D's ghost vertices. Absent only at the true ends of an open line.
    std::optional<Vec2> before, after;
    std::string layer{}; ///< Empty when the outline is merged from several.
    int switchIndex = noSwitch;

    bool operator==(const Piece&) const = default;
    Box bounds() const { return Box::around(points); }
    std::size_t edgeCount() const { return points.size() - (closed ? 0 : 1); }
    Vec2 edgeEnd(std::size_t edge) const { return points[(edge + 1) % points.size()]; }
};

/// What a tile object or a sorted tile shows.
struct EntitySprite {
    double sortY = 0;
    int order = 0;
    std::vector<Animation> parts; ///< One, unless it is too large for an atlas.
    int tier = noTier;

    bool operator==(const EntitySprite&) const = default;
    DrawKey key() const { return {tier, sortY, order}; }
};

struct EntityText {
    std::string content;
    /// Tiled's own attributes, such as pixelsize and halign, where they differ from its defaults.
    std::vector<std::pair<std::string, std::string>> style;
    int tier =
        noTier; ///< It is drawn after that tier's sprites. Without one, over all that is under the actors.
    double opacity = 1;

    bool operator==(const EntityText&) const = default;
};

struct Entity {
    int id = 0;       ///< Unique in the folder.
    std::string name; ///< Never empty.
    std::string className;
    std::string layer;
    std::string shape; ///< rectangle, ellipse, capsule, polygon, polyline, point, text or tile.
    Box box;           ///< The upright bounds.
    double rotation = 0;
    /// A polygon's or line's points. For other shapes the four corners, when they are not those of `box`.
    std::vector<Vec2> points;
    bool hidden = false;
    bool duplicate = false; ///< Set in all but one of the cells that list the entity.
    Properties properties;
    std::optional<EntityText> text;
    std::optional<EntitySprite> sprite;
    std::vector<Piece> colliders; ///< A tile object's collision shapes, uncut.
    int switchIndex = noSwitch;
    std::optional<TileId> tile{}; ///< A tile object's.
    bool isWallOrZone = false;    ///< Then it is an entity only because a property refers to it.

    bool operator==(const Entity&) const = default;
};

/// What a zone says about the places in it.
struct ZoneLabel {
    int id = 0;       ///< The object's; 0 for a zone made from tiles.
    std::string name; ///< The object's.
    std::string layer, className;
    Properties properties;
    int switchIndex = noSwitch;
    std::optional<TileId> tile{}; ///< Only for an animated tile whose frames the tileset lists.

    bool operator==(const ZoneLabel&) const = default;
};

/// The part of a zone that lies in one cell.
struct Zone : ZoneLabel {
    /// Closed, without repeating the first point. They run clockwise on screen, holes the other way.
    std::vector<std::vector<Vec2>> rings;

    bool operator==(const Zone&) const = default;
    Box bounds() const {
        Box box;
        for (const std::vector<Vec2>& ring : rings)
            box.add(Box::around(ring));
        return box;
    }
};

/// A tile of a --sort-layer. It is listed whole in each cell that it overlaps; no other sprite
/// has the same `sortY` and `order`.
struct SortedTile {
    EntitySprite sprite;
    std::string layer;
    int switchIndex = noSwitch;
    std::optional<TileId> tile{};

    bool operator==(const SortedTile&) const = default;
};

struct CellObjects {
    std::vector<Entity> entities;
    std::vector<Piece> pieces;
    std::vector<Zone> zones{};
    std::vector<SortedTile> tiles{};

    bool operator==(const CellObjects&) const = default;
};

/// Throws an Error that blames the file `name`.
CellObjects readObjects(std::string text, const std::string& name);
/// The same for only the entities that are not marked as copies.
std::vector<Entity> readHomeEntities(std::string text, const std::string& name);

} // namespace cellbake
