#include "scene/tileset_list.hpp"

#include "core/unicode.hpp"
#include "scene/object_ids.hpp"
#include "scene/shapes.hpp"
#include "tiled/references.hpp"

#include <fmt/format.h>

namespace cellbake {

TilesetEntry& TilesetList::add(const tiled::Tileset& tileset) {
    std::vector<TilesetEntry>& entries = scene_.layout.tilesets;
    if (const auto known = indices_.find(&tileset); known != indices_.end())
        return entries[known->second];
    TilesetEntry entry{tileset.name, tileset.className, ObjectIds().withReferences(tileset.properties)};
    Hasher hasher;
    addProperties(hasher.add(entry.name, entry.className, tileset.tileSize), entry.properties);
    const auto addImage = [&](const std::optional<tiled::ImageRef>& image) {
        if (image)
            hasher.add(folded(utf8(tiled::referredPath(image->folder, image->source))), image->inlineBytes);
    };
    addImage(tileset.sheet);
    for (const auto& [id, tile] : tileset.tiles)
        addImage(tile.image);
    const auto [alike, isNew] = alike_.try_emplace(hasher.value(), entries.size());
    if (isNew) {
        for (int number = 2; !names_.insert(entry.name).second; ++number)
            entry.name = fmt::format("{}#{}", tileset.name, number);
        entries.push_back(std::move(entry));
    }
    return entries[indices_[&tileset] = alike->second];
}

TileId TilesetList::identify(const tiled::TileRef& tile) {
    return {add(*tile.tileset).name, tile.id, int(tile.gid >> TileId::flipShift)};
}

TileFrame TilesetList::frameOf(const tiled::TileRef& shown, int milliseconds) {
    TileFrame frame{shown.id, std::max(0, milliseconds), {}, {}, {}};
    const tiled::Tile* tile = shown.tileset->findTile(shown.id);
    if (!tile)
        return frame;
    Meaning meaning =
        meaningOf(scene_.options, tile->className, ObjectIds().withReferences(tile->properties));
    frame.className = std::move(meaning.className);
    frame.properties = std::move(meaning.properties);
    if (tile->colliders.empty())
        return frame;
    const Size size = looks_.imageSize(shown);
    const Affine fromCorner = Affine::shift((-shown.tileset->tileOffset).vec());
    std::vector<Outlines> walls;
    for (TileShape& shape : collisionShapes({shown, size.vec(), fromCorner}, size, budget_))
        if (!shape.isPoint)
            walls.push_back(std::move(static_cast<Outlines&>(shape)));
    frame.colliders = uncutPieces(walls, scene_.options.minEdge);
    for (Piece& collider : frame.colliders)
        collider.before = collider.after = std::nullopt;
    return frame;
}

bool TilesetList::addFrames(const tiled::TileRef& tile) {
    const tiled::Tile* animated = tile.tileset->findTile(tile.id);
    if (!animated || animated->frames.empty())
        return false;
    const auto [known, isNew] = hasFrames_.try_emplace({tile.tileset.get(), tile.id}, false);
    if (!isNew)
        return known->second;
    const TileFrame own = frameOf({tile.tileset, tile.id, 0}, 0);
    std::vector<TileFrame> frames;
    bool saysMore = false;
    for (const auto [id, milliseconds] : animated->frames) {
        const TileFrame& frame = frames.emplace_back(frameOf({tile.tileset, id, 0}, milliseconds));
        saysMore |= (!frame.className.empty() && frame.className != own.className) ||
                    (!frame.properties.empty() && frame.properties != own.properties) ||
                    (!frame.colliders.empty() && frame.colliders != own.colliders);
        if (milliseconds <= 0)
            break;
    }
    if (saysMore)
        add(*tile.tileset).animations[tile.id] = std::move(frames);
    return known->second = saysMore;
}

} // namespace cellbake
