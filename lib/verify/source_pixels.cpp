#include "verify/checks.hpp"

#include "core/text.hpp"
#include "image/blend.hpp"
#include "image/decode.hpp"
#include "scene/paint.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace {

/// One rectangle of the world, as the scene has it and as the folder has it.
struct Drawings {
    Rect area;
    std::vector<Sprite> sprites{};
    const Image* picture = nullptr;
    Point pictureAt{};
    BlendMode mode = BlendMode::normal;
    std::vector<std::pair<const Animation*, Point>> placed{};

    void place(const std::vector<Animation>& animations) {
        for (const Animation& animation : animations)
            for (const Point at : animation.places)
                placed.emplace_back(&animation, at);
    }
};

/// The start of each frame, and of the second round.
template <class Frames>
void addChanges(std::set<std::int64_t>& times, const Frames& frames) {
    std::int64_t time = 0;
    if (frames.size() > 1)
        for (const auto& frame : frames)
            times.insert(time += frame.milliseconds);
}

class PixelComparison {
public:
    PixelComparison(const Folder& folder, const Scene& scene, Workers& workers, Findings& findings)
        : folder_(folder), scene_(scene), workers_(workers), findings_(findings),
          painter_(scene.art, workers), atlases_(folder.files.size()) {
        workers.forEach(atlases_.size(), [&](std::size_t i) {
            if (const FileKind kind = folder.files[i].parsed.kind;
                kind == FileKind::atlas || kind == FileKind::spriteAtlas)
                atlases_[i] = decoded(folder.files[i].name);
        });
    }

    void comparePlane(std::size_t index) {
        const Plane& plane = scene_.layout.planes[index];
        const int bleed = scene_.options.bleed;
        if (plane.repeating) {
            const Sprite sprite = scene_.planes[index].front();
            const Image picture = decoded(plane.repeating->file);
            compare({scene_.art.rectOf(sprite), {sprite}, &picture, sprite.at - Point{bleed, bleed}},
                    plane.repeating->file, 0);
            return;
        }
        std::map<Cell, std::vector<Sprite>> byCell;
        for (const Sprite& sprite : scene_.planes[index]) {
            const CellRange cells =
                Grid{scene_.options.cell}.cellsUnder(scene_.art.rectOf(sprite).grown(bleed));
            cells.forEach([&](Cell cell) { byCell[cell].push_back(sprite); });
        }
        for (const FolderFile& file : folder_.files)
            if (file.parsed.plane == plane.name)
                byCell.try_emplace(file.parsed.cell);
        std::vector<std::pair<Cell, std::vector<Sprite>>> cells(std::move_iterator(byCell.begin()),
                                                                std::move_iterator(byCell.end()));
        workers_.forEach(cells.size(), [&](std::size_t i) {
            compareCell(plane, cells[i].first, std::move(cells[i].second));
        });
    }

    void compareSprites() {
        std::map<int, const Sprite*> spriteOf;
        for (const SceneEntity& entity : scene_.entities)
            if (entity.sprite)
                spriteOf[entity.entity.id] = &*entity.sprite;
        workers_.forEach(folder_.files.size(), [&](std::size_t i) {
            for (const Entity& entity : folder_.files[i].objects.entities) {
                const auto sprite = spriteOf.find(entity.id);
                if (entity.duplicate || !entity.sprite || sprite == spriteOf.end())
                    continue;
                Drawings drawings{scene_.art.rectOf(*sprite->second), {*sprite->second}};
                drawings.place(entity.sprite->parts);
                compare(drawings, folder_.files[i].name, entity.id);
            }
        });
    }

private:
    /// Empty when there is no such image.
    Image decoded(const std::string& name) const {
        const FolderFile* file = folder_.find(name);
        try {
            return file && file->imageSize ? decodeImage(folder_.source->read(name), name) : Image();
        } catch (const Error& error) {
            findings_.add({"unreadable", name, error.message});
            return {};
        }
    }

    void compareCell(const Plane& plane, Cell cell, std::vector<Sprite> sprites) const {
        const Rect rect = Grid{scene_.options.cell}.rectOf(cell),
                   withBleed = rect.grown(scene_.options.bleed);
        const Image picture = decoded(pictureName(cell, plane.name));
        // Animations stop at the cell's edge, so the rim is whole only where nothing moves.
        const bool hasWholeRim = !picture.values.empty() &&
                                 std::none_of(sprites.begin(), sprites.end(), [&](const Sprite& sprite) {
                                     return scene_.art.looks[sprite.look].isAnimated();
                                 });
        Drawings drawings{hasWholeRim ? withBleed : rect, std::move(sprites), &picture, withBleed.corner(),
                          plane.blend};
        const FolderFile* animations = folder_.find(animationsName(cell, plane.name));
        if (animations)
            drawings.place(animations->animations);
        compare(drawings, pictureName(cell, plane.name), 0, animationsName(cell, plane.name));
    }

    /// Block by block, so that each is painted again only when something in it changes.
    void compare(const Drawings& whole, const std::string& file, int object,
                 const std::string& laterFile = {}) const {
        const Grid grid{{64, 64}};
        const Point origin = whole.area.corner();
        const Cell last = grid.cellAt({whole.area.width() - 1, whole.area.height() - 1});
        std::vector<Drawings> blocks;
        CellRange{{}, last}.forEach([&](Cell block) {
            blocks.push_back({grid.rectOf(block).moved(origin).clipped(whole.area),
                              {},
                              whole.picture,
                              whole.pictureAt,
                              whole.mode});
        });
        const auto forBlocksUnder = [&](const Rect& rect, auto visit) {
            if (rect.overlaps(whole.area))
                grid.cellsUnder(rect.clipped(whole.area).moved(-origin)).forEach([&](Cell block) {
                    visit(blocks[std::size_t(block.row) * (last.column + 1) + block.column]);
                });
        };
        for (const Sprite& sprite : whole.sprites)
            forBlocksUnder(scene_.art.rectOf(sprite),
                           [&](Drawings& block) { block.sprites.push_back(sprite); });
        for (const auto& placed : whole.placed)
            forBlocksUnder(Rect::at(placed.second, placed.first->size),
                           [&](Drawings& block) { block.placed.push_back(placed); });
        for (const Drawings& block : blocks) {
            std::set<std::int64_t> times{0};
            for (const Sprite& sprite : block.sprites)
                addChanges(times, scene_.art.looks[sprite.look].frames);
            for (const auto& [animation, at] : block.placed)
                addChanges(times, animation->frames);
            for (const std::int64_t time : times) {
                if (const auto point = firstDifference(block, time)) {
                    findings_.add({"stale", time > 0 && !laterFile.empty() ? laterFile : file,
                                   fmt::format("out of date: the pixel at {} differs from the map's at {} ms",
                                               pointText(point->vec()), time),
                                   point->vec(), object});
                    return;
                }
            }
        }
    }

    std::optional<Point> firstDifference(const Drawings& block, std::int64_t time) const {
        const Point origin = block.area.corner();
        Image wanted(block.area.size(), transparent), found = wanted;
        for (const Sprite& sprite : block.sprites)
            painter_.paint(wanted, origin, sprite, time, block.mode);
        if (block.picture)
            drawImage(found, block.pictureAt - origin, *block.picture, block.picture->rect());
        for (const auto& [animation, at] : block.placed)
            if (const FolderFile* atlas = folder_.atlasOf(*animation))
                drawImage(found, at - origin, atlases_[std::size_t(atlas - folder_.files.data())],
                          animation->atlasRect(animation->frameAt(time), scene_.options.bleed), block.mode);
        if (wanted == found)
            return std::nullopt;
        const auto index =
            int(std::mismatch(wanted.values.begin(), wanted.values.end(), found.values.begin()).first -
                wanted.values.begin());
        return origin + Point{index % wanted.size.width, index / wanted.size.width};
    }

    const Folder& folder_;
    const Scene& scene_;
    Workers& workers_;
    Findings& findings_;
    Painter painter_;
    std::vector<Image> atlases_; ///< By file.
};

} // namespace

void comparePixels(const Folder& folder, const Scene& scene, Workers& workers, Findings& findings) {
    PixelComparison comparison(folder, scene, workers, findings);
    for (std::size_t plane = 0; plane < scene.planes.size(); ++plane)
        comparison.comparePlane(plane);
    comparison.compareSprites();
}

} // namespace cellbake
