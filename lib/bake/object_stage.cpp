#include "bake/object_stage.hpp"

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

} // namespace

ObjectStage::ObjectStage(const StageContext& context)
    : context_(context), atlases_(context.scene, allParts(), FileKind::spriteAtlas, context.seed) {
    for (const AtlasPage& page : atlases_.pages) {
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
        for (const Contour& contour : owner.contours) {
            checkCellCount(cellsAlong(contour, rule));
            for (ContourPiece& piece : cutContour(contour, rule))
                cells_[piece.cell].pieces.emplace_back(&owner, std::move(piece));
            checkCellCount(std::ssize(cells_));
        }
    }
}

void ObjectStage::addTasks(std::vector<Task>& tasks) {
    for (const AtlasPage* page : stalePages_)
        tasks.emplace_back([this, page] {
            context_.folder.put(page->name, page->encode(context_.stamps, context_.scene.options),
                                page->fingerprint);
        });
    for (const auto& entry : cells_)
        tasks.emplace_back([this, &entry] { write(entry.first, entry.second); });
}

void ObjectStage::write(Cell cell, const Content& content) const {
    const Scene& scene = context_.scene;
    CellObjects objects;
    for (const std::size_t index : content.entities) {
        Entity& entity = objects.entities.emplace_back(scene.entities[index].entity);
        entity.duplicate = cell != scene.layout.entities[index].cell;
        if (const auto& sprite = scene.entities[index].sprite)
            for (const LookPart& part : partsOf(*sprite))
                entity.sprite->parts.emplace_back(atlases_.animationOf(part)).places = {sprite->at +
                                                                                        part.area.corner()};
    }
    objects.pieces.reserve(content.pieces.size());
    for (const auto& [owner, piece] : content.pieces)
        objects.pieces.push_back(toPiece(*owner, piece));
    context_.folder.put(objectsName(cell), writeObjects(objects));
}

} // namespace cellbake
