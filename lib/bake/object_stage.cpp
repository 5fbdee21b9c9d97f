#include "bake/object_stage.hpp"

#include "core/limits.hpp"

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

Hash fingerprintOf(const Scene& scene, Hash seed) {
    const BakeOptions& options = scene.options;
    Hasher hasher;
    hasher.add(seed, options.objectCell, options.minEdge, options.srcPrefix, scene.layout.objectGrid);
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

} // namespace

ObjectStage::ObjectStage(const StageContext& context) : context_(context) {
    context.manifest.objectsFrom = fingerprintOf(context.scene, context.seed);
    const auto& previous = context.folder.previous();
    if (previous && previous->objectsFrom == context.manifest.objectsFrom &&
        context.folder.keepStage(Stage::objxml))
        return;
    // Only on such a grid can cutting find too many cells, which must be known before the folder changes.
    if (context.scene.layout.objectGrid.count() > limits::cells)
        cut();
    for (const AtlasPage& page :
         atlases_.emplace(context.scene, allParts(), FileKind::spriteAtlas, context.seed).pages) {
        if (context.folder.keepIfFrom(page.name, page.fingerprint))
            continue;
        stalePages_.push_back(&page);
        for (const AtlasPage::Source& frame : page.frames)
            context.stamps.want(frame.look);
    }
}

std::vector<LookPart> ObjectStage::partsOf(const Sprite& sprite) const {
    return partsThatFit(context_.scene,
                        {sprite.look, Rect::at({}, context_.scene.art.looks[sprite.look].size)});
}

std::set<LookPart> ObjectStage::allParts() const {
    std::set<LookPart> parts;
    for (const SceneEntity& entity : context_.scene.entities)
        if (entity.sprite)
            for (const LookPart& part : partsOf(*entity.sprite))
                parts.insert(part);
    return parts;
}

void ObjectStage::cut() {
    if (std::exchange(isCut_, true))
        return;
    const Scene& scene = context_.scene;
    for (std::size_t i = 0; i < scene.entities.size(); ++i) {
        checkCellCount(scene.entities[i].cells.count());
        scene.entities[i].cells.forEach([&](Cell cell) { cells_[cell].entities.push_back(i); });
        checkCellCount(std::ssize(cells_));
    }
    addPieces(scene.objectOutlines);
    addPieces(tileOutlines_ = mergeTileColliders(scene, context_.workers));
}

void ObjectStage::addPieces(const std::vector<Outlines>& outlines) {
    const Scene& scene = context_.scene;
    const CutRule rule{{scene.options.objectCell}, scene.layout.objectGrid, scene.options.minEdge};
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

void ObjectStage::addTasks(std::vector<Task>& tasks) {
    if (!atlases_)
        return;
    tasks.emplace_back([this] {
        cut();
        std::vector<Task> files;
        for (const auto& entry : cells_)
            files.emplace_back([this, &entry] { write(entry.first, entry.second); });
        context_.workers.run(files);
    });
    for (const AtlasPage* page : stalePages_)
        tasks.push_back(context_.writing(*page));
}

void ObjectStage::write(Cell cell, const Content& content) const {
    const Scene& scene = context_.scene;
    CellObjects objects;
    for (const std::size_t index : content.entities) {
        Entity& entity = objects.entities.emplace_back(scene.entities[index].entity);
        entity.duplicate = cell != scene.layout.entities[index].cell;
        if (const auto& sprite = scene.entities[index].sprite)
            for (const LookPart& part : partsOf(*sprite))
                entity.sprite->parts.emplace_back(atlases_->animationOf(part)).places = {sprite->at +
                                                                                         part.area.corner()};
    }
    objects.pieces.reserve(content.pieces.size());
    for (const auto& [owner, piece] : content.pieces)
        objects.pieces.push_back(toPiece(*owner, piece));
    context_.folder.put(objectsName(cell), writeObjects(objects));
}

} // namespace cellbake
