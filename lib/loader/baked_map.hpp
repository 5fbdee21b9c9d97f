// A baked folder or pack as its manifest describes it. Opening one reads no other file.
#pragma once

#include "format/manifest.hpp"
#include "format/objects.hpp"
#include "image/image.hpp"
#include "loader/file_source.hpp"

#include <memory>
#include <set>

namespace cellbake::loader {

/// The object grid streams like one more plane, under this index.
inline constexpr int objectPlane = -1;

/// What a cell is made from.
enum class CellSource {
    file,
    parallax, ///< All the tile objects that have parallax. They may show in any view, and so never sleep.
    live,     ///< The tiles of live layers.
};

/// The unit of loading. Each plane has its own cells, since parallax shows each at another place.
/// A repeating image is the one cell, 0-0, of its plane.
struct CellKey {
    int plane = 0; ///< An index into the layout's planes, or `objectPlane`.
    Cell cell;
    /// Only on the object grid. The objects of each separate layer form a cell of their own, so that they can
    /// wake and sleep apart from the rest.
    int switchIndex = noSwitch;
    CellSource source = CellSource::file;
    std::uint64_t revision = 0; ///< Tells a live cell from the one that it replaces.

    auto operator<=>(const CellKey&) const = default;
};

/// How far a plane or a tier is moved in a view with this centre. The result is rounded to 256ths of a pixel.
/// Adding such a number to a position is exact, so the cells of the plane still meet without a seam.
template <class Drawn>
Vec2 parallaxShift(const Drawn& plane, Vec2 viewCentre) {
    const Vec2 from = viewCentre + plane.parallaxOrigin;
    const auto snapped = [](double shift) { return std::round(shift * 256) / 256; };
    return {snapped((1 - plane.parallax.x) * from.x), snapped((1 - plane.parallax.y) * from.y)};
}

class BlockReader;

/// Never changes, so threads may share it.
class BakedMap {
public:
    /// Throws an Error when the manifest is missing, damaged, unfinished or of a newer format.
    explicit BakedMap(std::shared_ptr<const FileSource> source);
    /// A folder or a pack.
    explicit BakedMap(const Path& path);

    const Manifest& manifest() const { return *manifest_; }

    const Layout& layout() const { return manifest_->layout; }
    /// The grid of tiles. Throws an Error when an earlier version baked the map.
    const TileGrid& grid() const;
    int planeCount() const { return int(layout().planes.size()); }
    Grid gridOf(int plane) const { return {plane == objectPlane ? layout().objectCell : layout().cell}; }

    /// Null when there is none. Of several with one name, the first.
    const EntityEntry* findEntity(std::string_view name) const;
    const EntityEntry* findEntity(int id) const;

    /// The entities whose entries in the index `isWanted`, whole and in that order. It reads their cells.
    std::vector<Entity> readEntities(const std::function<bool(const EntityEntry&)>& isWanted) const;

    /// Every entity with its properties and shapes, awake or not, in the order of the index. The first call
    /// reads them, and may throw an Error.
    const std::vector<Entity>& entities() const;
    std::vector<const Entity*> entitiesNamed(std::string_view name) const {
        return entitiesWith(&Entity::name, name);
    }
    std::vector<const Entity*> entitiesOfClass(std::string_view name) const {
        return entitiesWith(&Entity::className, name);
    }
    std::vector<const Entity*> entitiesOnLayer(std::string_view name) const {
        return entitiesWith(&Entity::layer, name);
    }

    /// Throws an Error when there is none of this name.
    const TilesetEntry& tileset(std::string_view name) const;
    /// The frame that an animated tile shows at a time.
    /// Null unless a frame has a class, properties or colliders of its own.
    const TileFrame* frameAt(const TileId& tile, std::int64_t time) const;
    /// The topmost map of a world whose rectangle holds the point. Null when there is none, or this is no
    /// world.
    const MapEntry* mapAt(Vec2 point) const;
    std::span<const Cell> liveChunksOf(int liveLayer) const { return liveChunks_[liveLayer]; }

    /// The cells that hold a point of `area`, also beyond the object grid.
    CellRange cellsOver(int plane, const Box& area) const;
    /// The baked cells that own `range`. The outermost ones of the object grid own all that lies beyond them.
    CellRange ownersOf(int plane, const CellRange& range) const;
    /// The cells of a plane that own a point of `area`, whether they hold anything or not.
    CellRange cellsUnder(int plane, const Box& area) const { return ownersOf(plane, cellsOver(plane, area)); }
    /// The cells of `range` that have a file. The cost follows their number, not the size of the range.
    std::vector<CellKey> filledCells(int plane, const CellRange& range) const;

    bool lists(std::string_view name) const { return manifest_->files.contains(name); }
    std::string describe(const std::string& name) const { return source_->describe(name); }
    /// Throws an Error unless the file is there and is what the manifest recorded.
    std::string read(const std::string& name) const;

    /// The still image of a cell of a plane, with its rim of bleed. Nothing when the cell has none.
    std::optional<Image> readPicture(CellKey key) const;
    /// Null unless this is a pack of blocks.
    const BlockReader* blocks() const { return blocks_.get(); }

private:
    struct AllEntities;

    void indexCells();
    std::vector<const Entity*> entitiesWith(std::string Entity::*field, std::string_view value) const;

    std::shared_ptr<const FileSource> source_;
    std::shared_ptr<const Manifest> manifest_;
    std::shared_ptr<const BlockReader> blocks_;
    std::set<CellKey> filled_;
    std::vector<std::vector<Cell>> liveChunks_;
    std::shared_ptr<AllEntities> allEntities_;
};

} // namespace cellbake::loader
