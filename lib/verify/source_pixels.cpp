#include "verify/checks.hpp"

#include "compare/clusters.hpp"
#include "compare/facts.hpp"
#include "compare/reels.hpp"
#include "core/text.hpp"
#include "image/decode.hpp"
#include "scene/paint.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace cellbake {
namespace {

using namespace compare;

Reel stillOf(const Image& image) {
    return {image.size, {{&image, {}, 1}}, true};
}

Rect boundsOf(const Reels& reels) {
    Rect bounds;
    for (const PlacedReel& placed : reels)
        bounds = bounds.united(placed.rect());
    return bounds;
}

/// What the scene draws in one plane of one cell.
struct WantedCell {
    Reels all;
    std::map<DrawKey, Reels> covers;
};

class PixelComparison {
public:
    PixelComparison(const Folder& folder, const Scene& scene, Workers& workers, Findings& findings)
        : folder_(folder), scene_(scene), workers_(workers), findings_(findings) {
        loadLooks();
        loadAnimations();
    }

    void comparePlane(std::size_t index) const {
        const Plane& plane = scene_.layout.planes[index];
        const int bleed = scene_.options.bleed;
        if (plane.repeating) {
            const PlacedReel wanted = placed(scene_.planes[index].front());
            const Image picture = decoded(plane.repeating->file);
            const Reel still = stillOf(picture);
            if (const auto mismatch = firstMismatch(wanted.rect(), {wanted},
                                                    {{&still, wanted.at - Point{bleed, bleed}}}, plane.blend))
                report(*mismatch, plane.repeating->file);
            return;
        }
        std::map<Cell, WantedCell> byCell;
        for (std::uint32_t position = 0; const Sprite& sprite : scene_.planes[index]) {
            const DrawKey* cover = scene_.coverKey(index, position++);
            const CellRange cells =
                Grid{scene_.options.cell}.cellsUnder(scene_.art.rectOf(sprite).grown(bleed));
            cells.forEach([&](Cell cell) {
                WantedCell& wanted = byCell[cell];
                wanted.all.push_back(placed(sprite));
                if (cover)
                    wanted.covers[*cover].push_back(placed(sprite));
            });
        }
        for (const FolderFile& file : folder_.files)
            if (file.parsed.plane == plane.name)
                byCell.try_emplace(file.parsed.cell);
        const std::vector<std::pair<Cell, WantedCell>> cells(std::move_iterator(byCell.begin()),
                                                             std::move_iterator(byCell.end()));
        workers_.forEach(cells.size(),
                         [&](std::size_t i) { compareCell(plane, cells[i].first, cells[i].second); });
    }

    void compareSprites() const {
        std::map<int, const Sprite*> spriteOf;
        for (const SceneEntity& entity : scene_.entities)
            if (entity.sprite)
                spriteOf[entity.entity.id] = &*entity.sprite;
        std::map<std::pair<double, int>, const SceneTile*> tileAt;
        for (const SceneTile& tile : scene_.sortedTiles)
            tileAt[{tile.key.sortY, tile.key.order}] = &tile;
        workers_.forEach(folder_.files.size(), [&](std::size_t i) {
            for (const SortedTile& tile : folder_.files[i].objects.tiles)
                if (const auto wanted = tileAt.find({tile.sprite.sortY, tile.sprite.order});
                    wanted != tileAt.end())
                    compareSprite(tile.sprite.parts, 0, placed(wanted->second->sprite),
                                  folder_.files[i].name);
            for (const Entity& entity : folder_.files[i].objects.entities)
                if (const auto sprite = spriteOf.find(entity.id);
                    !entity.duplicate && entity.sprite && sprite != spriteOf.end())
                    compareSprite(entity.sprite->parts, entity.id, placed(*sprite->second),
                                  folder_.files[i].name);
        });
    }

    void compareStock(int number, const TileStock& stock) const {
        if (number >= std::ssize(scene_.stocks))
            return;
        const std::vector<SceneLiveTile>& wanted = scene_.stocks[number];
        std::map<TileId, std::uint32_t> looks;
        for (const auto& [tile, look] : wanted)
            if (look)
                looks[tile] = *look;
        workers_.forEachQuick(stock.tiles.size(), [&](std::size_t i) {
            const LiveTile& tile = stock.tiles[i];
            if (const auto look = looks.find(tile);
                look != looks.end() && mismatchOf(tile.parts, placed({{}, look->second})))
                findings_.add(
                    {"stale", stockName(number),
                     fmt::format("out of date: the pixels of live tile \"{}\" differ from the map's",
                                 tileText(TileId(tile)))});
        });
    }

    /// Both lists hold the same sprites.
    void compareOrders(const std::vector<Sprite>& one, const std::vector<Sprite>& other) const {
        std::vector<Rect> rects;
        for (const auto* sprites : {&one, &other})
            for (const Sprite& sprite : *sprites)
                rects.push_back(scene_.art.rectOf(sprite));
        for (const Cluster& cluster : clustersOf(rects, 0)) {
            Reels ours, theirs;
            for (const std::size_t i : cluster.members)
                if (i < one.size())
                    ours.push_back(placed(one[i]));
                else
                    theirs.push_back(placed(other[i - one.size()]));
            if (ours.size() > 1)
                if (const auto mismatch = firstMismatch(cluster.rect, ours, theirs, BlendMode::normal))
                    reportOrder(mismatch->pixel, manifestName);
        }
    }

private:
    void loadLooks() {
        const Art& art = scene_.art;
        cutouts_ = paintAllCutouts(art, workers_);
        looks_.resize(art.looks.size());
        workers_.forEachQuick(looks_.size(), [&](std::size_t i) {
            std::vector<Reel::Frame> frames;
            for (const LookFrame& frame : art.looks[i].frames)
                frames.push_back({&cutouts_[frame.cutout], {}, frame.milliseconds});
            looks_[i] = {art.looks[i].size, std::move(frames), art.looks[i].loops};
        });
    }

    void loadAnimations() {
        atlases_.resize(folder_.files.size());
        workers_.forEach(atlases_.size(), [&](std::size_t i) {
            if (folder_.files[i].parsed.isAtlas())
                atlases_[i] = decoded(folder_.files[i].name);
        });
        std::vector<std::pair<const Animation*, Reel*>> distinct;
        const auto add = [&](const std::vector<Animation>& animations) {
            for (const Animation& animation : animations)
                if (const auto [entry, isNew] = animations_.try_emplace(keyOf(animation)); isNew)
                    distinct.emplace_back(&animation, &entry->second);
        };
        for (const FolderFile& file : folder_.files) {
            add(file.animations);
            for (const SortedTile& tile : file.objects.tiles)
                add(tile.sprite.parts);
            for (const Entity& entity : file.objects.entities)
                if (entity.sprite)
                    add(entity.sprite->parts);
        }
        for (const auto& [number, stock] : folder_.live.stocks)
            for (const LiveTile& tile : stock.tiles)
                add(tile.parts);
        workers_.forEach(distinct.size(), [&](std::size_t i) {
            const auto [animation, reel] = distinct[i];
            // `checkImages` reports an atlas or a frame that is missing.
            if (const FolderFile* file = folder_.atlasOf(*animation))
                *reel = reelOf(*animation, atlases_[std::size_t(file - folder_.files.data())],
                               scene_.options.bleed);
        });
    }

    /// Empty when there is no such image.
    Image decoded(const std::string& name) const {
        const FolderFile* file = folder_.find(name);
        try {
            if (file && file->parsed.kind == FileKind::blocks && folder_.blocks)
                return folder_.blocks->readPicture(name, folder_.pictureRectOf(file->parsed.cell));
            return file && file->imageSize ? decodeImage(folder_.listed->read(name), name) : Image();
        } catch (const Error& error) {
            findings_.add({"unreadable", name, error.message});
            return {};
        }
    }

    PlacedReel placed(const Sprite& sprite) const { return {&looks_[sprite.look], sprite.at}; }

    void place(Reels& reels, std::span<const Animation> animations) const {
        for (const Animation& animation : animations) {
            const Reel& reel = animations_.at(keyOf(animation));
            for (const Point at : animation.places)
                reels.push_back({&reel, at});
        }
    }

    void compareCell(const Plane& plane, Cell cell, const WantedCell& wantedCell) const {
        const Reels& wanted = wantedCell.all;
        const Rect rect = Grid{scene_.options.cell}.rectOf(cell),
                   withBleed = rect.grown(scene_.options.bleed);
        const std::string stillName =
                              folder_.blocks ? blocksName(cell, plane.name) : pictureName(cell, plane.name),
                          movingName = animationsName(cell, plane.name);
        const Image picture = decoded(stillName);
        const Reel still = stillOf(picture);
        Reels found{{&still, withBleed.corner()}};
        if (const FolderFile* file = folder_.find(movingName))
            place(found, file->animations);
        // Animations are cut at the cell's edge, so the rim of bleed is compared only when nothing in the
        // cell moves.
        const auto moves = [](const PlacedReel& one) { return one.reel->frameCount() > 1; };
        const bool hasWholeRim =
            !picture.values.empty() && found.size() == 1 && std::none_of(wanted.begin(), wanted.end(), moves);
        if (const auto mismatch = firstMismatch(hasWholeRim ? withBleed : rect, wanted, found, plane.blend))
            report(*mismatch, mismatch->time == 0 ? stillName : movingName);
        else
            compareCovers(plane, rect, movingName, wantedCell.covers);
    }

    void compareCovers(const Plane& plane, const Rect& cell, const std::string& name,
                       const std::map<DrawKey, Reels>& wanted) const {
        std::map<DrawKey, Reels> found;
        if (const FolderFile* file = folder_.find(name))
            for (const Animation& animation : file->animations)
                if (animation.cover)
                    place(found[*animation.cover], {&animation, 1});
        const Reels none;
        for (const auto& [key, ours, theirs] : pairsOf(wanted, found)) {
            const Reels &one = ours ? *ours : none, &other = theirs ? *theirs : none;
            const Rect area = boundsOf(one).united(boundsOf(other)).clipped(cell);
            if (const auto mismatch =
                    area.empty() ? std::nullopt : firstMismatch(area, one, other, plane.blend))
                return reportOrder(mismatch->pixel, name);
        }
    }

    void reportOrder(Point pixel, const std::string& file) const {
        findings_.add({"stale", file,
                       fmt::format("out of date: what lies over a sprite at {} differs from the map's",
                                   pointText(pixel.vec())),
                       pixel.vec()});
    }

    void compareSprite(const std::vector<Animation>& parts, int object, const PlacedReel& wanted,
                       const std::string& file) const {
        if (const auto mismatch = mismatchOf(parts, wanted))
            report(*mismatch, file, object);
    }

    std::optional<PixelMismatch> mismatchOf(const std::vector<Animation>& parts,
                                            const PlacedReel& wanted) const {
        Reels found;
        place(found, parts);
        // The baked sprite may reach further than the map's does now.
        std::vector<Rect> areas{wanted.rect()};
        for (const PlacedReel& part : found)
            if (!part.rect().empty() && !wanted.rect().contains(part.rect()))
                areas.push_back(part.rect());
        for (const Rect& area : areas)
            if (const auto mismatch = firstMismatch(area, {wanted}, found, BlendMode::normal))
                return mismatch;
        return std::nullopt;
    }

    void report(const PixelMismatch& mismatch, const std::string& file, int object = 0) const {
        const std::string fault = mismatch.time
                                      ? fmt::format("differs from the map's at {} ms", *mismatch.time)
                                      : "is made of other animations than the map's";
        const Vec2 point = mismatch.pixel.vec();
        findings_.add({"stale", file, fmt::format("out of date: the pixel at {} {}", pointText(point), fault),
                       point, object});
    }

    const Folder& folder_;
    const Scene& scene_;
    Workers& workers_;
    Findings& findings_;
    std::vector<Image> cutouts_;
    std::vector<Reel> looks_;
    std::vector<Image> atlases_; ///< By file.
    std::unordered_map<Hash, Reel> animations_;
};

} // namespace

void comparePixels(const Folder& folder, const Scene& scene, const std::vector<Sprite>& tiledOrder,
                   Workers& workers, Findings& findings) {
    const PixelComparison comparison(folder, scene, workers, findings);
    for (std::size_t plane = 0; plane < scene.planes.size(); ++plane)
        comparison.comparePlane(plane);
    comparison.compareSprites();
    for (const auto& [number, stock] : folder.live.stocks)
        comparison.compareStock(number, stock);
    if (!tiledOrder.empty())
        comparison.compareOrders(tiledOrder, shownSprites(scene));
}

} // namespace cellbake
