#include "bake/object_cells.hpp"

#include "bake/wall_tree.hpp"
#include "format/cell_writer.hpp"

namespace cellbake {
namespace {

Hash hashOf(const Contour& contour) {
    return hashBytes(contour.points.data(), contour.points.size() * sizeof(Fixed)) + (contour.closed ? 1 : 0);
}

std::vector<LookPart> partsOf(const Scene& scene, const Sprite& sprite) {
    return partsThatFit(scene, {sprite.look, Rect::at({}, scene.art.looks[sprite.look].size)});
}

std::vector<Animation> animationsOf(const Scene& scene, const Sprite& sprite, const Atlases& atlases) {
    std::vector<Animation> animations;
    for (const LookPart& part : partsOf(scene, sprite))
        animations.emplace_back(atlases.animations.at(part)).places = {sprite.at + part.area.corner()};
    return animations;
}

} // namespace

TileStock stockOf(const Scene& scene, std::size_t stock, const Atlases& stocks) {
    TileStock made{scene.options.minEdge, {}};
    for (const auto& [tile, look] : scene.stocks[stock])
        made.tiles.emplace_back(tile).parts =
            look ? animationsOf(scene, {{}, *look}, stocks) : std::vector<Animation>();
    return made;
}

Hash objectsFingerprint(const Scene& scene, Hash setup) {
    const BakeOptions& options = scene.options;
    Hasher hasher;
    hasher.add(setup, options.objectCell, options.minEdge, options.srcPrefix, scene.layout.objectGrid);
    const TileGrid grid = scene.layout.grid.value_or(TileGrid());
    hasher.add(scene.layout.mapBounds, grid.tile, grid.orientation); // These tell land from a solid.
    for (const MapEntry& map : scene.layout.maps)
        hasher.add(map.bounds);
    for (const auto& [entity, sprite, cells] : scene.entities) {
        hasher.add(hashBytes(writeObjects({{entity}, {}})));
        if (sprite)
            hasher.add(sprite->at, scene.art.looks[sprite->look].fingerprint);
    }
    for (const Outlines& outlines : scene.objectOutlines) {
        hasher.add(ownerKey(outlines));
        for (const Contour& contour : outlines.contours)
            hasher.add(hashOf(contour));
    }
    const auto addPlaced = [&](const std::vector<PlacedContour>& placed) {
        for (const auto& [contour, shift] : placed)
            hasher.add(hashOf(*contour), shift);
    };
    for (const auto& [identity, placed, runs] : scene.tileColliders) {
        hasher.add(ownerKey(identity));
        for (const auto& [start, layer] : runs)
            hasher.add(std::uint64_t(start), layer);
        addPlaced(placed);
    }
    for (const auto& [label, placed] : scene.zones) {
        hasher.add(zoneKey(label));
        addPlaced(placed);
    }
    for (const auto& [sprite, key, layer, switchIndex, id] : scene.sortedTiles)
        hasher.add(sprite.at, scene.art.looks[sprite.look].fingerprint, key.tier, key.sortY, key.order,
                   scene.layout.layers[layer].name, switchIndex, id);
    for (const std::optional<TileId>& tile : scene.tileIds)
        if (tile)
            hasher.add(tile->tileset, tile->id, tile->flips);
    for (const std::vector<SceneLiveTile>& stock : scene.stocks) {
        hasher.add(std::uint64_t(stock.size()));
        for (const auto& [tile, look] : stock)
            hasher.add(hashBytes(writeStock({0, {tile}})), look ? scene.art.looks[*look].fingerprint : 0);
    }
    for (const std::map<Cell, LiveChunk>& chunks : scene.liveChunks) {
        hasher.add(std::uint64_t(chunks.size()));
        for (const auto& [cell, chunk] : chunks)
            hasher.add(cell, hashBytes(writeLiveChunk(chunk)));
    }
    return hasher.value();
}

Atlases layOutSprites(const Scene& scene, Hash setup) {
    std::set<std::uint32_t> looks;
    for (const SceneEntity& entity : scene.entities)
        if (entity.sprite)
            looks.insert(entity.sprite->look);
    for (const SceneTile& tile : scene.sortedTiles)
        looks.insert(tile.sprite.look);
    std::set<LookPart> parts;
    for (const std::uint32_t look : looks)
        for (const LookPart& part : partsOf(scene, {{}, look}))
            parts.insert(part);
    return layOutAtlases(scene, parts, FileKind::spriteAtlas, setup);
}

ObjectCells::ObjectCells(const Scene& scene, Workers& workers)
    : scene_(scene), tileOutlines_(mergeTileColliders(scene, workers)), zones_(scene) {
    for (std::size_t i = 0; i < scene.entities.size(); ++i) {
        checkCellCount(scene.entities[i].cells.count());
        scene.entities[i].cells.forEach([&](Cell cell) { cells_[cell].entities.push_back(i); });
        checkCellCount(std::ssize(cells_));
    }
    for (std::size_t i = 0; i < scene.sortedTiles.size(); ++i)
        cellsOf(scene, scene.sortedTiles[i]).forEach([&](Cell cell) { cells_[cell].tiles.push_back(i); });
    for (const Cell cell : zones_.cells())
        cells_.try_emplace(cell);
    checkCellCount(std::ssize(cells_));
    addPieces(scene.objectOutlines, workers);
    addPieces(tileOutlines_, workers);
}

std::string ObjectCells::wallFile(Workers& workers) const {
    return writeWallFile(scene_, tileOutlines_, workers);
}

void ObjectCells::addPieces(const std::vector<Outlines>& outlines, Workers& workers) {
    const CutRule rule{{scene_.options.objectCell}, scene_.layout.objectGrid, scene_.options.minEdge};
    std::vector<std::vector<ContourPiece>> pieces(outlines.size());
    workers.forEachQuick(outlines.size(),
                         [&](std::size_t i) { pieces[i] = cutContours(outlines[i].contours, rule); });
    for (std::size_t i = 0; i < outlines.size(); ++i)
        for (ContourPiece& piece : pieces[i])
            cells_[piece.cell].pieces.emplace_back(&outlines[i], std::move(piece));
    checkCellCount(std::ssize(cells_));
}

CellObjects ObjectCells::contentOf(Cell cell, const Atlases& sprites) const {
    const Content& content = cells_.at(cell);
    CellObjects objects;
    for (const std::size_t index : content.entities) {
        Entity& entity = objects.entities.emplace_back(scene_.entities[index].entity);
        entity.duplicate = cell != scene_.layout.entities[index].cell;
        if (const auto& sprite = scene_.entities[index].sprite)
            entity.sprite->parts = animationsOf(scene_, *sprite, sprites);
    }
    objects.pieces.reserve(content.pieces.size());
    for (const auto& [owner, piece] : content.pieces)
        objects.pieces.push_back(toPiece(*owner, piece));
    objects.zones = zones_.zonesOf(cell);
    for (const std::size_t index : content.tiles) {
        const SceneTile& tile = scene_.sortedTiles[index];
        objects.tiles.push_back(
            {{tile.key.sortY, tile.key.order, animationsOf(scene_, tile.sprite, sprites), tile.key.tier},
             scene_.layout.layers[tile.layer].name,
             tile.switchIndex,
             scene_.tileIds[tile.id]});
    }
    return objects;
}

} // namespace cellbake
