#include "loader/cell_reader.hpp"

#include "image/png_reader.hpp"

namespace cellbake::loader {
namespace {

bool holdsFrames(const Image& atlas, const Animation& animation, int bleed) {
    return std::all_of(animation.frames.begin(), animation.frames.end(), [&](const Frame& frame) {
        return atlas.rect().contains(animation.atlasRect(frame, bleed).grown(bleed));
    });
}

} // namespace

template <class Read>
void CellReader::guarded(Read read) const {
    try {
        read();
    } catch (const Error&) {
        if (onDamage_ == OnDamage::fail)
            throw;
    }
}

CellPtr CellReader::read(CellKey key, Pictures pictures) {
    const auto cell = std::make_shared<LoadedCell>();
    cell->key = key;
    if (key.plane == objectPlane)
        readObjectCell(*cell);
    else
        readPlane(*cell, pictures);
    return cell;
}

ImagePtr CellReader::readPicture(CellKey key) const {
    ImagePtr picture;
    guarded([&] {
        if (std::optional<Image> read = map_.readPicture(key))
            picture = std::make_shared<Image>(std::move(*read));
    });
    return picture;
}

void CellReader::readPlane(LoadedCell& cell, Pictures pictures) {
    const Plane& plane = map_.layout().planes[cell.key.plane];
    if (pictures == Pictures::all ||
        (pictures == Pictures::unlessOfBlocks && !map_.lists(blocksName(cell.key.cell, plane.name))))
        cell.picture = readPicture(cell.key);
    const std::string anim = animationsName(cell.key.cell, plane.name);
    if (map_.lists(anim))
        guarded([&] { cell.animations = withAtlases(readAnimations(map_.read(anim), map_.describe(anim))); });
}

void CellReader::readObjectCell(LoadedCell& cell) {
    const std::string name = objectsName(cell.key.cell);
    CellObjects objects;
    if (cell.key.source == CellSource::parallax)
        guarded([&] { objects.entities = map_.readEntities(std::mem_fn(&EntityEntry::hasParallax)); });
    else if (map_.lists(name))
        guarded([&] { objects = readObjects(map_.read(name), map_.describe(name)); });

    std::map<int, LoadedCell> separate;
    const auto homeOf = [&](int switchIndex) -> LoadedCell& {
        if (!map_.layout().hasSwitch(switchIndex))
            guarded([&] {
                throw Error(map_.describe(name), "it names a separate layer that the manifest does not have");
            });
        else if (switchIndex != noSwitch)
            return separate
                .try_emplace(switchIndex,
                             LoadedCell{{objectPlane, cell.key.cell, switchIndex, cell.key.source}})
                .first->second;
        return cell;
    };
    for (Piece& piece : objects.pieces)
        homeOf(piece.switchIndex).pieces.push_back(std::move(piece));
    for (Zone& zone : objects.zones)
        homeOf(zone.switchIndex).zones.push_back(std::move(zone));
    for (const SortedTile& tile : objects.tiles)
        homeOf(tile.switchIndex).tiles.push_back({tile, withAtlases(tile.sprite.parts, tile.sprite.tier)});
    for (Entity& entity : objects.entities) {
        const auto loaded = std::make_shared<LoadedEntity>(LoadedEntity{std::move(entity), {}, {}});
        if (loaded->sprite)
            loaded->spriteParts = withAtlases(loaded->sprite->parts, loaded->sprite->tier);
        loaded->colliderBounds = boundsOf(loaded->colliders);
        homeOf(loaded->switchIndex).entities.push_back(loaded);
    }

    cell.index();
    for (auto& [switchIndex, layer] : separate) {
        layer.index();
        cell.separateLayers.push_back(std::make_shared<LoadedCell>(std::move(layer)));
    }
}

std::vector<LoadedAnimation> CellReader::withAtlases(const std::vector<Animation>& animations, int tier) {
    // The prefix is for engines that look for `src` from the root of their assets. We look in the folder.
    const std::string& prefix = map_.layout().srcPrefix;
    std::vector<LoadedAnimation> loaded;
    for (const Animation& animation : animations)
        guarded([&] {
            const std::string& source = animation.source;
            const std::string name = source.substr(source.starts_with(prefix) ? prefix.size() : 0);
            if (!map_.layout().hasTier(tier) ||
                (animation.cover && !map_.layout().hasTier(animation.cover->tier)))
                throw Error(map_.describe(manifestName), "a cell names a tier that it does not have");
            const ImagePtr atlas = atlasNamed(name);
            if (!holdsFrames(*atlas, animation, map_.layout().bleed))
                throw Error(map_.describe(name), "a frame lies outside this atlas");
            loaded.push_back({animation, atlas});
        });
    return loaded;
}

ImagePtr CellReader::atlasNamed(const std::string& name) {
    // Held while decoding, so that two threads never decode one atlas.
    const std::lock_guard lock(atlasMutex_);
    ImagePtr& atlas = atlases_[name];
    if (!atlas)
        atlas = std::make_shared<Image>(png::decode(map_.read(name), map_.describe(name)));
    return atlas;
}

void CellReader::dropUnusedAtlases() {
    const std::lock_guard lock(atlasMutex_);
    std::erase_if(atlases_, [](const auto& entry) { return entry.second.use_count() <= 1; });
}

} // namespace cellbake::loader
