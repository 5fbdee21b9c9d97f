#include "bake/object_cells.hpp"

#include "core/limits.hpp"
#include "format/cell_writer.hpp"

namespace cellbake {
namespace {

/// No fewer than the cells that a contour passes through.
std::int64_t cellsAlong(const Contour& contour, const CutRule& rule) {
    const auto cellAt = [&](Fixed point) {
        return rule.range.nearest(
            rule.grid.cellAt({int(point.x / unitsPerPixel), int(point.y / unitsPerPixel)}));
    };
    std::int64_t count = 0;
    for (std::size_t i = 0; i < contour.edgeCount(); ++i) {
        const Cell from = cellAt(contour.points[i]), to = cellAt(contour.edgeEnd(i));
        count += std::abs(std::int64_t(to.column) - from.column) + std::abs(std::int64_t(to.row) - from.row);
    }
    return count;
}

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

Hash objectsFingerprint(const Scene& scene, Hash setup) {
    const BakeOptions& options = scene.options;
    Hasher hasher;
    hasher.add(setup, options.objectCell, options.minEdge, options.srcPrefix, scene.layout.objectGrid);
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
    for (const auto& [identity, placed] : scene.tileColliders) {
        hasher.add(ownerKey(identity));
        for (const auto& [contour, shift] : placed)
            hasher.add(hashOf(*contour), shift);
    }
    return hasher.value();
}

Atlases layOutSprites(const Scene& scene, Hash setup) {
    std::set<LookPart> parts;
    for (const SceneEntity& entity : scene.entities)
        if (entity.sprite)
            for (const LookPart& part : partsOf(scene, *entity.sprite))
                parts.insert(part);
    return layOutAtlases(scene, parts, FileKind::spriteAtlas, setup);
}

ObjectCells::ObjectCells(const Scene& scene, Workers& workers)
    : scene_(scene), tileOutlines_(mergeTileColliders(scene, workers)) {
    for (std::size_t i = 0; i < scene.entities.size(); ++i) {
        checkCellCount(scene.entities[i].cells.count());
        scene.entities[i].cells.forEach([&](Cell cell) { cells_[cell].entities.push_back(i); });
        checkCellCount(std::ssize(cells_));
    }
    addPieces(scene.objectOutlines);
    addPieces(tileOutlines_);
}

void ObjectCells::addPieces(const std::vector<Outlines>& outlines) {
    const CutRule rule{{scene_.options.objectCell}, scene_.layout.objectGrid, scene_.options.minEdge};
    for (const Outlines& owner : outlines) {
        const auto add = [&](std::vector<ContourPiece> pieces) {
            for (ContourPiece& piece : pieces)
                cells_[piece.cell].pieces.emplace_back(&owner, std::move(piece));
            checkCellCount(std::ssize(cells_));
        };
        if (rule.range.count() > limits::cells)
            for (const Contour& contour : owner.contours)
                checkCellCount(cellsAlong(contour, rule));
        if (owner.id != 0)
            add(cutContours(owner.contours, rule));
        else // Merging has left no stretch twice.
            for (const Contour& contour : owner.contours)
                add(cutContour(contour, rule));
    }
}

std::vector<Cell> ObjectCells::cells() const {
    std::vector<Cell> cells;
    cells.reserve(cells_.size());
    for (const auto& [cell, content] : cells_)
        cells.push_back(cell);
    return cells;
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
    return objects;
}

} // namespace cellbake
