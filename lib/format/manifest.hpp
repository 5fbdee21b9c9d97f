// The part of manifest.json that a game needs. The rest is in build_record.hpp.
#pragma once

#include "core/blend_mode.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/property.hpp"
#include "format/animations.hpp"
#include "format/blocks.hpp"
#include "format/layers.hpp"
#include "format/names.hpp"
#include "format/tiles.hpp"

#include <map>

namespace cellbake {

inline constexpr int formatVersion = 1, packVersion = 2;

struct RepeatingImage {
    std::string file;
    Point offset; ///< The top-left of one copy, in world space.
    Size size;    ///< Without the bleed.
    bool alongX = false, alongY = false;

    bool operator==(const RepeatingImage&) const = default;
};

struct Plane {
    std::string name;
    bool high = false; ///< Drawn over the player.
    std::string layer; ///< The name of its layer. Only for a layer that has a plane to itself.
    /// The plane is shifted by (1 - parallax) * (view centre + parallaxOrigin), as in Tiled.
    Vec2 parallax{1, 1}, parallaxOrigin;
    BlendMode blend = BlendMode::normal;
    double fade = 1; ///< The layer's opacity in add mode, and else 1. See `blend` in image/blend.hpp.
    int switchIndex = noSwitch;
    std::optional<RepeatingImage> repeating; ///< Such a plane has no cells.
    bool isLive = false;                     ///< Then it has no files, and the loader makes its cells.

    bool operator==(const Plane&) const = default;
};

/// Under the actors, sorted among them, or over them.
enum class TierSide { down, actors, high };
inline constexpr std::array<std::string_view, 3> tierSideNames{"down", "actors", "high"};

/// How the sprites of one layer are drawn, and where among the planes.
struct Tier {
    std::string layer;
    TierSide side = TierSide::down;
    int planesUnder = 0;                 ///< How many of the layout's planes are drawn before it.
    Vec2 parallax{1, 1}, parallaxOrigin; ///< These and the two below are as on a plane.
    BlendMode blend = BlendMode::normal;
    double fade = 1;

    bool operator==(const Tier&) const = default;
    bool hasParallax() const { return parallax != Vec2{1, 1}; }
};

/// An entry of the index, by which a game finds an entity without opening a cell.
struct EntityEntry {
    int id = 0;
    std::string name, className;
    Box box;
    Cell cell;                ///< The object cell whose copy is not marked `dup`.
    bool hasParallax = false; ///< Then it may show in any view, wherever its cell is.

    bool operator==(const EntityEntry&) const = default;
};

/// One map of a world.
struct MapEntry {
    std::string name; ///< Its file's, without the extension.
    Rect bounds;
    std::string background, className;
    Properties properties;

    bool operator==(const MapEntry&) const = default;
};

/// Where things are. It follows from the map and the options alone.
struct Layout {
    Size cell, objectCell;
    int bleed = 0;
    std::string srcPrefix;
    Rect bounds;    ///< The map's rectangle, and all that is drawn beyond it.
    Rect mapBounds; ///< The map's rectangle; for an infinite map, that of its tiles.
    CellRange objectGrid;
    std::optional<TileGrid> grid; ///< Absent in a bake of cellbake 0.2 or earlier.
    std::string background;       ///< "#rrggbb", "#aarrggbb" or empty.
    std::string className;
    Properties properties;
    std::vector<Plane> planes; ///< In draw order: all under the player, then all over.
    std::vector<EntityEntry> entities;
    std::vector<LayerEntry> layers; ///< In Tiled's order, a group before its layers.
    std::vector<Tier> tiers;        ///< In draw order.
    std::vector<TilesetEntry> tilesets;
    std::vector<MapEntry> maps; ///< Only for a world.
    std::vector<LiveLayerEntry> liveLayers;

    bool operator==(const Layout&) const = default;
    bool hasTier(int index) const { return index == noTier || std::size_t(index) < tiers.size(); }
    bool hasSwitch(int index) const {
        return index == noSwitch || (std::size_t(index) < layers.size() && layers[index].startsOn);
    }
};

struct FileRecord {
    std::uint64_t bytes = 0;
    Hash hash = 0; ///< Only in a folder.
    /// Only in a pack: the entry of the ZIP file that holds the file, and where in that it starts.
    int bundle = 0;
    std::uint32_t offset = 0;

    static FileRecord of(std::string_view content) { return {content.size(), hashBytes(content)}; }
    bool operator==(const FileRecord&) const = default;
    /// Whether `content` is the recorded file. Git for Windows checks text out with CRLF, which does not
    /// count as a change.
    bool describes(std::string_view content) const;
};

struct Manifest {
    Layout layout;
    std::map<std::string, FileRecord, std::less<>> files;
    bool isPack = false;
    std::optional<BlockPages> blocks{};

    bool operator==(const Manifest&) const = default;
};

/// Whether cellbake wrote this manifest, even if it is unfinished or cut short.
bool isOurManifest(std::string_view text);

/// Throws an Error about the file `name` when it is not cellbake's, or is damaged, unfinished or too new.
Manifest readManifest(std::string_view text, const std::string& name);

/// What `readManifest` throws for a folder or pack that only a later cellbake understands.
class NewerFormat : public Error {
public:
    using Error::Error;
};

} // namespace cellbake
