#include "loader/baked_map.hpp"

#include "core/text.hpp"
#include "image/png_reader.hpp"
#include "loader/block_reader.hpp"
#include "loader/bundle_source.hpp"
#include "loader/pixel_at.hpp"

namespace cellbake::loader {
namespace {

template <class Matches>
const EntityEntry* firstEntity(const Layout& layout, Matches matches) {
    const auto found = std::find_if(layout.entities.begin(), layout.entities.end(), matches);
    return found == layout.entities.end() ? nullptr : &*found;
}

} // namespace

struct BakedMap::AllEntities {
    std::mutex mutex;
    std::optional<std::vector<Entity>> list;
};

BakedMap::BakedMap(std::shared_ptr<const FileSource> source)
    : source_(std::move(source)), manifest_(std::make_shared<Manifest>(
                                      readManifest(source_->read(manifestName), describe(manifestName)))) {
    if (manifest_->isPack)
        source_ = std::make_shared<BundleSource>(source_, manifest_);
    if (manifest_->blocks)
        blocks_ = std::make_shared<BlockReader>(*manifest_->blocks, source_);
    allEntities_ = std::make_shared<AllEntities>();
    indexCells();
}

BakedMap::BakedMap(const Path& path) : BakedMap(openBaked(path)) {}

void BakedMap::indexCells() {
    liveChunks_.resize(layout().liveLayers.size());
    std::map<std::string, int> planeNamed;
    for (int plane = 0; plane < planeCount(); ++plane)
        planeNamed[layout().planes[plane].name] = plane;
    for (const auto& [name, record] : manifest_->files) {
        const FileName file = parseListedName(name);
        if (file.kind == FileKind::objects)
            filled_.insert({objectPlane, file.cell});
        else if (file.kind == FileKind::liveChunk && std::size_t(file.number) < liveChunks_.size())
            liveChunks_[file.number].push_back(file.cell);
        else if (planeNamed.contains(file.plane))
            filled_.insert({planeNamed[file.plane], file.cell});
    }
}

const TileGrid& BakedMap::grid() const {
    if (!layout().grid)
        throw Error(describe(manifestName),
                    "an earlier cellbake baked this map without its grid; run `cellbake build` again");
    return *layout().grid;
}

const EntityEntry* BakedMap::findEntity(std::string_view name) const {
    return firstEntity(layout(), [&](const EntityEntry& entry) { return entry.name == name; });
}

const EntityEntry* BakedMap::findEntity(int id) const {
    return firstEntity(layout(), [&](const EntityEntry& entry) { return entry.id == id; });
}

std::vector<Entity> BakedMap::readEntities(const std::function<bool(const EntityEntry&)>& isWanted) const {
    std::map<int, std::size_t> positions;
    // In this order a pack has each of its bundles unpacked once.
    std::map<std::uint64_t, Cell> cells;
    for (const EntityEntry& entry : layout().entities)
        if (isWanted(entry)) {
            positions.emplace(entry.id, positions.size());
            cells.emplace(nearnessOrder(entry.cell), entry.cell);
        }
    std::vector<Entity> entities(positions.size());
    for (const auto& [order, cell] : cells) {
        const std::string name = objectsName(cell);
        for (Entity& entity : readHomeEntities(read(name), describe(name)))
            if (const auto wanted = positions.extract(entity.id))
                entities[wanted.mapped()] = std::move(entity);
    }
    if (!positions.empty())
        throw Error(describe(manifestName),
                    "its index has an entity that no cell has; run `cellbake build` again");
    return entities;
}

const std::vector<Entity>& BakedMap::entities() const {
    const std::lock_guard lock(allEntities_->mutex);
    if (!allEntities_->list)
        allEntities_->list = readEntities([](const EntityEntry&) { return true; });
    return *allEntities_->list;
}

std::vector<const Entity*> BakedMap::entitiesWith(std::string Entity::*field, std::string_view value) const {
    std::vector<const Entity*> found;
    for (const Entity& entity : entities())
        if (entity.*field == value)
            found.push_back(&entity);
    return found;
}

const TilesetEntry& BakedMap::tileset(std::string_view name) const {
    const auto found = std::ranges::find(layout().tilesets, name, &TilesetEntry::name);
    if (found == layout().tilesets.end())
        throw Error(describe(manifestName),
                    layout().tilesets.empty()
                        ? "it lists no tilesets; if an earlier version baked it, run `cellbake build` again"
                        : "no tileset is named \"" + std::string(name) + '"');
    return *found;
}

const TileFrame* BakedMap::frameAt(const TileId& tile, std::int64_t time) const {
    const auto& animations = tileset(tile.tileset).animations;
    const auto found = animations.find(tile.id);
    if (found == animations.end())
        return nullptr;
    const std::vector<TileFrame>& frames = found->second;
    return &frames[frameIndexAt(frames, frames.back().milliseconds > 0, time)];
}

const MapEntry* BakedMap::mapAt(Vec2 point) const {
    const auto found = std::find_if(layout().maps.rbegin(), layout().maps.rend(), [&](const MapEntry& map) {
        return map.bounds.overlaps(Rect::at(pixelAt(point), {1, 1}));
    });
    return found == layout().maps.rend() ? nullptr : &*found;
}

CellRange BakedMap::cellsOver(int plane, const Box& area) const {
    return {gridOf(plane).cellAt(pixelAt(area.min)), gridOf(plane).cellAt(pixelAt(area.max))};
}

CellRange BakedMap::ownersOf(int plane, const CellRange& range) const {
    if (plane == objectPlane)
        return layout().objectGrid.nearest(range);
    return layout().planes[plane].repeating ? CellRange{} : range;
}

std::vector<CellKey> BakedMap::filledCells(int plane, const CellRange& range) const {
    std::vector<CellKey> keys;
    const CellKey last{plane, range.last};
    // Keys are sorted by column, then row, so the rows above and below the range can be jumped over.
    for (auto key = filled_.lower_bound({plane, range.first}); key != filled_.end() && *key <= last;) {
        const auto [column, row] = key->cell;
        if (row < range.first.row)
            key = filled_.lower_bound({plane, {column, range.first.row}});
        else if (row > range.last.row)
            key = filled_.lower_bound({plane, {column + 1, range.first.row}});
        else
            keys.push_back(*key++);
    }
    return keys;
}

std::string BakedMap::read(const std::string& name) const {
    const auto record = manifest_->files.find(name);
    if (record == manifest_->files.end())
        throw Error(describe(manifestName),
                    "a cell needs " + name + ", which is not listed; run `cellbake build` again");
    std::string bytes = source_->read(name);
    if (!manifest_->isPack && !record->second.describes(bytes))
        throw Error(describe(name), "the file has changed since it was baked; run `cellbake build` again");
    // Git may have been told to change the line ends of every file, binary or not.
    return bytes.size() == record->second.bytes ? bytes : withUnixLineEnds(bytes);
}

std::optional<Image> BakedMap::readPicture(CellKey key) const {
    const Plane& plane = layout().planes[key.plane];
    const Rect area =
        (plane.repeating ? Rect::at({}, plane.repeating->size) : gridOf(key.plane).rectOf(key.cell))
            .grown(layout().bleed);
    if (const std::string name = blocksName(key.cell, plane.name); blocks_ && !plane.repeating && lists(name))
        return blocks_->readPicture(name, area);
    const std::string name = plane.repeating ? plane.repeating->file : pictureName(key.cell, plane.name);
    if (!lists(name))
        return std::nullopt;
    const std::string bytes = read(name);
    if (png::headerSize(bytes) != area.size())
        throw Error(describe(name), "the image is not of the size that the manifest gives");
    return png::decode(bytes, describe(name));
}

} // namespace cellbake::loader
